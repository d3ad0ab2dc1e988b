import { singular, wordsOf } from './words.js';

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/).map(singular));

/** Words that end the name of a thing to buy. */
const GOODS =
  setOf(`milk bread butter cheese eggs coffee tea rice pasta flour sugar salt cereal yogurt yoghurt bacon ham sausages chicken beef mince
  fish salmon tuna apples bananas oranges lemons limes grapes berries strawberries avocados tomatoes potatoes onions carrots peas peppers mushrooms
  spinach lettuce broccoli cucumber garlic beans juice wine beer biscuits cookies crisps chips jam honey ketchup oil nappies diapers wipes
  toothpaste shampoo soap detergent bleach batteries tissues foil bags roll paper towels food liquid cream bagels tortillas`);
/** These also follow another of the goods within one name, as in "apple juice". */
const TAILS = setOf(
  'juice oil bags roll paper towels food liquid cream beans chips biscuits cookies jam flour wine soap',
);
/** Words that open a name of two words. */
const OPENERS = setOf(
  'oat almond soy bin trash toilet kitchen dog cat baby olive orange peanut washing dish frozen sour ice',
);
/** Goods that are named in the singular, and seldom describe another. */
const UNCOUNTED = setOf(
  'milk bread butter cheese coffee tea rice pasta cereal flour sugar yogurt yoghurt bacon ham juice wine beer toothpaste shampoo',
);

export const isGrocery = (item: string): boolean => {
  const words = wordsOf(item);
  return (
    words.length <= 4 &&
    GOODS.has(singular(words.at(-1) ?? '')) &&
    !/^(?:book|call|cook|make|take|feed|pay|return|write)$/.test(words[0] ?? '')
  );
};

/** Parts goods that were dictated with no commas, as "milk eggs bin bags" is. */
export function partGroceries(text: string): string[] {
  const items: string[][] = [];
  let last = '';
  for (const word of text.split(' ')) {
    const lower = word.toLowerCase();
    const [own, before] = [singular(lower), singular(last)];
    const hasEnded = GOODS.has(before) && (before !== last || UNCOUNTED.has(before));
    const opens = OPENERS.has(own) || (GOODS.has(own) && !TAILS.has(own));
    if (items.length === 0 || (hasEnded && opens)) items.push([]);
    items.at(-1)?.push(word);
    last = lower;
  }
  return items.map((words) => words.join(' '));
}
