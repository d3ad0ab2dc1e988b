import type { Action, Agent } from '@baton/kit';
import { actionScore, CERTAIN_CLAIM, createRouter, type Planning } from '@baton/kit/host';
import { claimsOn } from './claims.js';
import { leansOnLast, withoutDictation } from './clauses.js';
import { topicsOutside } from './out-of-scope.js';
import { abilities, SMALL_TALK, type Talk } from './small-talk.js';

/** An action, with the agent that it belongs to. */
export interface Target {
  readonly agent: Agent;
  readonly action: Action;
}

/** Where a text goes. `confidence` adds up what the words, the action's claim and the last turn say for its agent. */
export type Route =
  | { readonly target: Target; readonly confidence: number; readonly rivals: readonly Target[] }
  | { readonly target?: undefined; readonly talk: Talk; readonly confidence: number };

/** Below this, with a rival nearly as likely, the person is asked. */
const UNSURE = 0.6;
/** Small talk that is less likely than this gets the list of what can be done instead. */
const PLAUSIBLE = 0.34;
const NEARLY = 0.8;
/** With a cue this strong, the words' chances count in full. */
const FULL_CUE = 0.85;
/** What the agent that answered last gains: from a message that leans on that answer, and from any other. */
const LAST_TURN = { leaning: 0.5, other: 0.1 };
/** Below this, nothing speaks for any agent. */
const FAINT = 0.08;

const CANNOT: Talk['say'] = (agents) =>
  `That is not something I can do. Here is what I can:\n${abilities(agents)}`;

/** Routes texts by what the agents declare: their examples' words, and their claims. */
export function createRouting(
  agents: readonly Agent[],
): (text: string, planning: Planning) => Promise<Route> {
  const targets = agents.flatMap((agent) => agent.actions.map((action) => ({ agent, action })));
  const talks: Talk[] = [
    ...SMALL_TALK,
    ...topicsOutside(targets.map(({ action }) => action.examples)).map((examples) => ({
      examples,
      say: CANNOT,
    })),
  ];
  const router = createRouter([
    ...targets.map(({ agent, action }) => ({ group: agent.name, examples: action.examples })),
    // Group names with a space cannot clash with an agent's.
    ...talks.map(({ examples }, index) => ({ group: `talk ${index}`, examples })),
  ]);

  return async (text, planning) => {
    const claims = await claimsOn(text, agents, planning);
    const strongest = Math.max(0, ...claims);
    const certain = strongest >= CERTAIN_CLAIM ? targets.filter((_, at) => claims[at] === strongest) : [];
    if (certain.length === 1) return { target: certain[0] as Target, confidence: 1, rivals: [] };

    const chances = router(withoutDictation(text)).map(
      ({ chance, cue }) => chance * Math.min(1, cue / FULL_CUE) ** 2,
    );
    const last = planning.results.find(({ agent }) => agent !== 'supervisor');
    const leans = leansOnLast(text);
    const ranked = agents
      .flatMap((agent) => {
        const own = targets
          .map((target, at) => ({ target, chance: chances[at] ?? 0, claim: claims[at] ?? 0 }))
          .filter(
            ({ target }) => target.agent === agent && (certain.length === 0 || certain.includes(target)),
          );
        const wasLast = last?.agent === agent.name;
        const best = highest(
          own,
          ({ target, chance, claim }) =>
            actionScore(chance, claim) + (wasLast && leans && target.action.name === last.action ? 0.1 : 0),
        );
        const context = wasLast ? LAST_TURN[leans ? 'leaning' : 'other'] : 0;
        const share = sum(own.map(({ chance }) => chance));
        return best ? [{ target: best.target, confidence: share + weigh(best.claim) + context }] : [];
      })
      .sort((a, b) => b.confidence - a.confidence);

    const talkChances = chances.slice(targets.length);
    const talk = highest([...talks.keys()], (at) => talkChances[at] ?? 0) ?? 0;
    // Each kind of talk stands alone, with half of what the other kinds got: together they say "no agent".
    const noAgent = ((talkChances[talk] ?? 0) + sum(talkChances)) / 2;
    const [best] = ranked;
    planning.host.log('routed', {
      ranked: ranked
        .slice(0, 3)
        .map(
          ({ target, confidence }) => `${target.agent.name}.${target.action.name} ${confidence.toFixed(2)}`,
        ),
      noAgent: Number(noAgent.toFixed(2)),
    });
    if (!best || (certain.length === 0 && best.confidence <= Math.max(noAgent, FAINT))) {
      const isSure = (talkChances[talk] ?? 0) >= (talk < SMALL_TALK.length ? 0.15 : PLAUSIBLE);
      return {
        talk: (isSure && talks[talk]) || { examples: [], say: CANNOT },
        confidence: isSure ? noAgent : 0,
      };
    }
    const close = ranked.slice(1, 3).filter(({ confidence }) => confidence > best.confidence * NEARLY);
    return { ...best, rivals: best.confidence < UNSURE ? close.map(({ target }) => target) : [] };
  };
}

/** Squared, so that a weak claim only takes what nothing else wants and a middling one tips a close call. */
function weigh(claim: number): number {
  return claim * claim;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function highest<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  return items.reduce<T | undefined>(
    (best, item) => (best === undefined || score(item) > score(best) ? item : best),
    undefined,
  );
}
