import { type Features, Softmax } from './softmax.js';
import { bearsMeaning, correct, featuresOf, stemsOf, UNKNOWN } from './word-features.js';

/** Something that a request can be for. Destinations of one group, such as an agent's actions, share what they learn. */
export interface Destination {
  readonly group: string;
  readonly examples: readonly string[];
}

/** The chance that a text is for each destination, in their order. All are 0 when it has no known word of meaning. */
export type Router = (text: string) => number[];

const EPOCHS = 6;
const RATE = 4;
/** A group with this many examples needs no repeating. */
const AMPLE = 30;

/**
 * Learns which words point to which destination, by softmax regression on the examples. It trains on first use,
 * and is deterministic.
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
  const samples = destinations.flatMap(({ examples }, target) =>
    examples.map((text) => ({ target, stems: stemsOf(text) })),
  );
  const uses = new Map<string, number>();
  for (const { stems } of samples) for (const stem of stems) uses.set(stem, (uses.get(stem) ?? 0) + 1);

  const known = new Map<string, number>();
  function encode(stems: readonly string[], isLesson: boolean): Features {
    const features = { indexes: [] as number[], weights: [] as number[] };
    featuresOf(stems, uses).forEach((weight, name) => {
      if (isLesson && !known.has(name)) known.set(name, known.size);
      const index = known.get(name);
      if (index === undefined) return;
      features.indexes.push(index);
      features.weights.push(weight);
    });
    return features;
  }

  // Each example is also learned with its rare words hidden, which teaches where names and new words tend to stand.
  // Those of a small group are repeated, so that a new agent with a handful is not drowned out.
  const sizes = groups.map(
    (name) => samples.filter(({ target }) => destinations[target]?.group === name).length,
  );
  const groupOf = destinations.map(({ group }) => groups.indexOf(group));
  const lessons = samples.flatMap(({ target, stems }) => {
    const hidden = stems.map((stem) => (uses.get(stem) === 1 ? UNKNOWN : stem));
    const whole = encode(stems, true);
    const masked = hidden.includes(UNKNOWN) && hidden.some(bearsMeaning) ? encode(hidden, true) : whole;
    const times = Math.min(6, Math.ceil(AMPLE / (sizes[groupOf[target] ?? 0] ?? 1)));
    return Array.from({ length: times }, () => ({ target, whole, masked }));
  });

  const model = new Softmax(known.size, groupOf);
  const random = seededRandom();
  const shuffled = lessons.map((lesson) => ({ lesson, place: random() })).sort((a, b) => a.place - b.place);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    shuffled.forEach(({ lesson: { target, whole, masked } }, at) => {
      const left = 1 - (epoch + at / shuffled.length) / EPOCHS;
      model.learn((epoch + at) % 3 === 0 ? masked : whole, target, RATE * left * left);
    });
  }

  const commonFirst = [...uses].sort((a, b) => b[1] - a[1]).map(([stem]) => stem);
  return (text) => {
    const stems = stemsOf(text).map((stem) =>
      uses.has(stem) ? stem : (correct(stem, commonFirst) ?? UNKNOWN),
    );
    const chances = stems.some(bearsMeaning) ? model.chances(encode(stems, false)) : [];
    return destinations.map(({ examples }, at) => (examples.length > 0 ? (chances[at] ?? 0) : 0));
  };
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
