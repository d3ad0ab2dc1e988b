import type { Scope } from '@baton/kit';
import { rememberedFacts } from '@baton/state-contracts/supervisor';

export const MAX_FACTS = 200;
export const MAX_FACT_LENGTH = 500;

export interface Fact {
  readonly key: string;
  readonly text: string;
}

/** The user's facts, oldest first. */
export async function loadFacts({ records }: Pick<Scope, 'records'>): Promise<Fact[]> {
  const facts: (Fact & { at: Date })[] = [];
  for await (const { key, value } of records(rememberedFacts).scan()) facts.push({ key, ...value });
  return facts.sort((a, b) => a.at.getTime() - b.at.getTime()).map(({ key, text }) => ({ key, text }));
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** The same fact in another case or punctuation has the same key. */
export function keyOf(text: string): string {
  return wordsOf(text).join(' ');
}

const FILLER = new Set(
  wordsOf(
    'that the a an i me my our we m am is are was do does did s about what where when who which you know fact thing bit part stuff again of to in it',
  ),
);

const stem = (word: string): string => word.replace(/(?<=...)(?:ing|es|ed|s|e)$/, '');

export function wordsOfMeaning(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !FILLER.has(word))
    .map(stem);
}

/** The facts that hold every word of meaning in `about`, give or take an ending. */
export function matching(facts: readonly Fact[], about: string): Fact[] {
  const wanted = wordsOfMeaning(about);
  return facts.filter(
    ({ text }) => wanted.length > 0 && wanted.every((word) => wordsOf(text).map(stem).includes(word)),
  );
}
