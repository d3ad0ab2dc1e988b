import type { Passage } from './passages.js';
import { sentencesOf } from './sentences.js';
import { termsOf } from './terms.js';

/** The sentence most typical of the whole text from each of `limit` stretches of it, in reading order. */
export function keySentences<P extends Passage>(
  passages: readonly P[],
  limit: number,
): { passage: P; quote: string }[] {
  const all = passages.flatMap((passage) =>
    sentencesOf(passage.text).map(({ start, end }, at) => {
      const quote = passage.text.slice(start, end);
      return { passage, quote, opens: at === 0, terms: new Set(termsOf(quote)) };
    }),
  );
  const prose = all.filter(
    ({ quote, terms }) => terms.size >= 4 && /^\p{Lu}.*[.!]["”)]?$/u.test(quote) && !/[=_{}<>|]/.test(quote),
  );
  const pool = prose.length >= Math.min(limit, all.length / 2) ? prose : all;
  const uses = new Map<string, number>();
  for (const { terms } of pool) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  const scored = pool.map(({ passage, quote, opens, terms }, at) => {
    const typical =
      [...terms].reduce((sum, term) => sum + Math.log(1 + (uses.get(term) ?? 0)), 0) / (terms.size + 4);
    return { passage, quote, score: typical * (at === 0 ? 2 : opens ? 1.25 : 1) };
  });
  return Array.from({ length: limit }, (_, part) =>
    scored.slice(Math.ceil((part * scored.length) / limit), Math.ceil(((part + 1) * scored.length) / limit)),
  )
    .flatMap((stretch) => stretch.sort((a, b) => b.score - a.score).slice(0, 1))
    .map(({ passage, quote }) => ({ passage, quote }));
}
