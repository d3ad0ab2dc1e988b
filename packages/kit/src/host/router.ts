import { bearsMeaning, correct, featuresOf, stemsOf, UNKNOWN } from './word-features.js';

/** Something that a request can be for. Destinations of one group, such as an agent's actions, share what they learn. */
export interface Destination {
  readonly group: string;
  readonly examples: readonly string[];
}

/** The chance that a text is for each destination, in their order. All are 0 when it has no known word of meaning. */
export type Router = (text: string) => number[];

const EPOCHS = 12;
const RATE = 2;

/**
 * Learns which words point to which destination, by softmax regression on the examples. It trains on first use, in a
 * few tens of milliseconds, and is deterministic.
 */
export function createRouter(destinations: readonly Destination[]): Router {
  let trained: Router | undefined;
  return (text) => {
    trained ??= train(destinations);
    return trained(text);
  };
}

function train(destinations: readonly Destination[]): Router {
  const groups = [...new Set(destinations.map(({ group }) => group))];
  const size = destinations.length;
  // A feature's row has a weight for each destination, then one for each group.
  const groupAt = destinations.map(({ group }) => size + groups.indexOf(group));
  const rows = new Map<string, Float64Array>();
  const samples = destinations.flatMap(({ examples }, target) =>
    examples.map((text) => ({ target, stems: stemsOf(text) })),
  );
  const uses = new Map<string, number>();
  for (const stem of samples.flatMap(({ stems }) => stems)) uses.set(stem, (uses.get(stem) ?? 0) + 1);

  function chances(features: readonly Feature[]): number[] {
    const scores = new Array<number>(size).fill(0);
    for (const { row, weight } of features) {
      for (let at = 0; at < size; at++) {
        scores[at] =
          (scores[at] as number) + weight * ((row[at] as number) + (row[groupAt[at] as number] as number));
      }
    }
    const best = Math.max(...scores);
    const odds = scores.map((score, at) => (destinations[at]?.examples.length ? Math.exp(score - best) : 0));
    const total = odds.reduce((sum, odd) => sum + odd, 0);
    return odds.map((odd) => odd / total);
  }

  function enrol(stems: readonly string[]): Feature[] {
    return [...featuresOf(stems)].map(([name, weight]) => {
      const row = rows.get(name) ?? new Float64Array(size + groups.length);
      rows.set(name, row);
      return { row, weight };
    });
  }

  // Each example is also learned with its rare words hidden, which teaches where names and new words tend to stand.
  const lessons = samples.map(({ target, stems }) => {
    const hidden = stems.map((stem) => (uses.get(stem) === 1 ? UNKNOWN : stem));
    const whole = enrol(stems);
    return { target, forms: [whole, whole, hidden.some(bearsMeaning) ? enrol(hidden) : whole] };
  });
  const random = seededRandom();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const shuffled = lessons.map((lesson) => ({ lesson, place: random() })).sort((a, b) => a.place - b.place);
    for (const { lesson, place } of shuffled) {
      const features = lesson.forms[Math.floor(place * 3000) % 3] as Feature[];
      for (const [at, chance] of chances(features).entries()) {
        const error = (Number(at === lesson.target) - chance) * RATE * (1 - epoch / EPOCHS);
        if (Math.abs(error) < 0.005) continue;
        const group = groupAt[at] as number;
        for (const { row, weight } of features) {
          row[at] = (row[at] as number) + error * weight;
          row[group] = (row[group] as number) + error * weight;
        }
      }
    }
  }

  const commonFirst = [...uses].sort((a, b) => b[1] - a[1]).map(([stem]) => stem);
  return (text) => {
    const stems = stemsOf(text).map((stem) =>
      uses.has(stem) ? stem : (correct(stem, commonFirst) ?? UNKNOWN),
    );
    if (!stems.some(bearsMeaning)) return destinations.map(() => 0);
    return chances(
      [...featuresOf(stems)].flatMap(([name, weight]) => {
        const row = rows.get(name);
        return row ? [{ row, weight }] : [];
      }),
    );
  };
}

interface Feature {
  readonly row: Float64Array;
  readonly weight: number;
}

function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** A claim from here up decides on its own. */
export const CERTAIN_CLAIM = 0.9;

/** How one action ranks among its agent's others, from its words' chance and its claim. */
export function actionScore(chance: number, claim: number): number {
  return chance + (claim >= CERTAIN_CLAIM ? 100 * claim : claim * claim);
}
