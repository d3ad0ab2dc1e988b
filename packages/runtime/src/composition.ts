import type { Action, Agent } from '@baton/kit';
import { cannotResume, findNamed, needsOf } from '@baton/kit/host';
import { BatonError, type Collection, type Slice } from '@baton/state-contracts';
import { currentRun } from '@baton/state-contracts/runtime';
import {
  agentResponses,
  conversation,
  lastResults,
  plannerDecision,
  preparedContext,
  userInTheLoop,
} from '@baton/state-contracts/supervisor';

/** Agents that are known to fit together. */
export interface Composition {
  readonly agents: readonly Agent[];
  /** Every slice and collection that any of them declares, and the supervisor's and the runtime's. */
  readonly slices: readonly Slice[];
  readonly collections: readonly Collection[];
}

const TURN_SLICES = [
  currentRun,
  conversation,
  plannerDecision,
  preparedContext,
  userInTheLoop,
  agentResponses,
  lastResults,
];

/** Checks that agents fit together. Each error names both sides. */
export function compose(agents: readonly Agent[]): Composition {
  for (const [index, agent] of agents.entries()) {
    const twin = agents.slice(0, index).find(({ name }) => name === agent.name);
    if (twin) {
      refuse(
        `Two agents are named ${agent.name}: "${twin.description}" and "${agent.description}".`,
        'Load only one.',
      );
    }
    checkProviders(agent, agents);
  }
  const slices = agreed([
    ...TURN_SLICES.map((declared): Declared<Slice> => ({ by: 'the runtime', declared })),
    ...agents.flatMap((agent) => slicesOf(agent).map((declared) => ({ by: agent.name, declared }))),
  ]);
  const collections = agreed(
    agents.flatMap(({ name, collections = [] }) => collections.map((declared) => ({ by: name, declared }))),
  );
  return { agents, slices, collections };
}

/** The agent and action of a stored step, under their names then or now. */
export function locate(
  { agents }: Composition,
  step: { agent: string; action: string },
): { agent: Agent; action: Action } {
  const agent = agents.find(({ name }) => name === step.agent);
  const action = findNamed(agent?.actions, step.action);
  if (!agent || !action)
    throw cannotResume(agent ? `the action ${step.agent}.${step.action}` : `the agent ${step.agent}`);
  return { agent, action };
}

function slicesOf({ actions, providers = [] }: Agent): Slice[] {
  const inStates = [...actions, ...providers].flatMap(({ state }) => Object.values(state?.slices ?? {}));
  return [...inStates, ...providers.map(({ slice }) => slice)];
}

function checkProviders(agent: Agent, agents: readonly Agent[]): void {
  const provided = agent.providers ?? [];
  for (const [index, { slice, state }] of provided.entries()) {
    if (slice.owner !== agent.name) {
      refuse(
        `${agent.name} provides ${slice.name}, which ${slice.owner} owns.`,
        'Only its owner provides a slice.',
      );
    }
    if (provided.findIndex((other) => other.slice.name === slice.name) < index) {
      refuse(`${agent.name} has two providers of ${slice.name}.`, 'Keep one.');
    }
    const context = Object.values(state?.slices ?? {}).find(({ scope }) => scope === 'context');
    if (context) {
      refuse(
        `The provider of ${slice.name} reads the context ${context.name}.`,
        'A provider reads thread and turn slices.',
      );
    }
  }
  for (const action of agent.actions) {
    for (const need of needsOf(action)) {
      if (agents.some(({ providers }) => providers?.some(({ slice }) => slice.name === need.name))) continue;
      const owner = agents.some(({ name }) => name === need.owner)
        ? 'has no provider for it'
        : 'is not loaded';
      refuse(
        `${agent.name}.${action.name} needs ${need.name}, and its owner ${need.owner} ${owner}.`,
        `Load a release of ${need.owner} that provides it.`,
      );
    }
  }
}

interface Declared<T> {
  readonly by: string;
  readonly declared: T;
}

/** One of each name, once all who declare it agree on its owner, version and scope. */
function agreed<T extends Slice | Collection>(all: readonly Declared<T>[]): T[] {
  const first = new Map<string, Declared<T>>();
  for (const next of all) {
    const { name } = next.declared;
    const known = first.get(name) ?? next;
    first.set(name, known);
    for (const field of ['owner', 'version', 'scope'] as const) {
      const [one, other] = [known, next].map(({ declared }) => (declared as Slice)[field]);
      if (one === other) continue;
      refuse(
        `${name} has two ${field}s: ${one} in ${known.by}, and ${other} in ${next.by}.`,
        field === 'version'
          ? 'Install releases that were built on the same contracts.'
          : 'Give one of them another name.',
      );
    }
  }
  return [...first.values()].map(({ declared }) => declared);
}

function refuse(message: string, hint: string): never {
  throw new BatonError('composition_failed', message, { hint });
}
