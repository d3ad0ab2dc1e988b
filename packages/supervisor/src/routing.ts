import type { Action, Agent } from '@baton/kit';
import {
  actionScore,
  CERTAIN_CLAIM,
  createRouter,
  isStorageFailure,
  type Planning,
  readingScope,
} from '@baton/kit/host';
import { withoutDictation } from './clauses.js';
import { topicsOutside } from './out-of-scope.js';
import { abilities, SMALL_TALK, type Talk } from './small-talk.js';

/** An action, with the agent that it belongs to. */
export interface Target {
  readonly agent: Agent;
  readonly action: Action;
}

/** Where a text goes. `confidence` is its agent's share of the words' chances, plus the action's claim. */
export type Route =
  | { readonly target: Target; readonly confidence: number; readonly rivals: readonly Target[] }
  | { readonly target?: undefined; readonly talk: Talk; readonly confidence: number };

/** Below this, with a rival nearly as likely, the person is asked. */
const UNSURE = 0.6;
/** Small talk that is less likely than this gets the list of what can be done instead. */
const PLAUSIBLE = 0.34;
const NEARLY = 0.7;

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

    const chances = router(withoutDictation(text));
    const scored = targets.map((target, at) => ({
      target,
      chance: chances[at] ?? 0,
      claim: claims[at] ?? 0,
    }));
    const ranked = agents
      .flatMap((agent) => {
        const own = scored.filter(
          ({ target }) => target.agent === agent && (certain.length === 0 || certain.includes(target)),
        );
        const share = sum(own.map(({ chance }) => chance));
        const best = highest(own, ({ chance, claim }) => actionScore(chance, claim));
        return best ? [{ target: best.target, confidence: share + weigh(best.claim) }] : [];
      })
      .sort((a, b) => b.confidence - a.confidence);

    const talkChances = chances.slice(targets.length);
    const talk = highest([...talks.keys()], (at) => talkChances[at] ?? 0) ?? 0;
    // Each kind of talk stands alone, with half of what the other kinds got: together they say "no agent".
    const noAgent = ((talkChances[talk] ?? 0) + sum(talkChances)) / 2;
    const [best] = ranked;
    if (!best || (certain.length === 0 && best.confidence <= noAgent)) {
      const isSure = (talkChances[talk] ?? 0) >= PLAUSIBLE;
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

/** Each action's claim, in the order of the agents and their actions. One that throws claims nothing. */
function claimsOn(text: string, agents: readonly Agent[], { host, results }: Planning): Promise<number[]> {
  const claims = agents.flatMap((agent) => {
    const scope = readingScope(host, agent, 'read', results);
    return agent.actions.map(async (action) => {
      try {
        return Math.min(1, Math.max(0, (await action.claim?.(text, scope)) || 0));
      } catch (error) {
        if (isStorageFailure(error)) throw error;
        scope.log('claim failed', { action: action.name, error: String(error) });
        return 0;
      }
    });
  });
  return Promise.all(claims);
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
