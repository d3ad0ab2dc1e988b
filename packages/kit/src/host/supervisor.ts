import type {
  AgentResponse,
  Block,
  Conversation,
  Decision,
  LastResult,
  PlannedStep,
} from '@baton/state-contracts/supervisor';
import type { Agent } from '../agent.js';
import type { Host } from './agent-scope.js';

/** What a plan is made from, besides the message. */
export interface Planning {
  readonly host: Host;
  readonly conversation: Conversation;
  readonly results: readonly LastResult[];
  /** How often this run has called the model so far. */
  readonly modelCalls: number;
}

/** The decisions of a turn. The runtime stores them and carries them out. */
export interface Supervisor {
  /** The agents that it was handed, and its own. */
  readonly agents: readonly Agent[];
  plan(message: string, planning: Planning): Promise<Decision>;
  /** Called when no step is left, with the responses since the last call. It may add steps; it changes none. */
  replan(
    turn: {
      message: string;
      decision: Decision;
      responses: readonly AgentResponse[];
      fresh: readonly AgentResponse[];
    },
    planning: Planning,
  ): Promise<Decision>;
  /** The steps that can run now, at most one for each agent and with their inputs filled, and those that never will. */
  dispatch(
    decision: Decision,
    responses: readonly AgentResponse[],
    waiting: readonly string[],
  ): { ready: PlannedStep[]; ended: AgentResponse[] };
  /** Whether a message is a request of its own, and no answer to an open question. */
  changesSubject(
    message: string,
    open: { agent: string; action: string; kind: string },
    planning: Planning,
  ): Promise<boolean>;
  /** What the person sees of a run, before any open question. */
  reply(run: { notices: readonly string[]; say?: string; responses: readonly AgentResponse[] }): Block[];
  /** The conversation after one more message, still within its bounds. */
  remember(conversation: Conversation, type: 'human' | 'ai', content: string): Conversation;
}
