import type { AsPlainObject, Options } from 'minisearch';
import { askedTerms, isManner, standIns } from './everyday-words.js';
import type { Query } from './quotes.js';
import { areAlike, termsOf } from './terms.js';

/** The texts that match a question, by their position in the index, best first. */
export interface Matches {
  readonly query: Query;
  readonly ids: readonly number[];
}

/** Ranked (BM25) search over texts. */
export interface SearchIndex {
  search(question: string, accept?: (id: number) => boolean): Promise<Matches>;
}

const MAX_TERMS = 40;
const OPTIONS: Options = { fields: ['text'], tokenize: termsOf, processTerm: (term) => term };

/** Indexes texts. The result has a line for each term, so that a search parses only the lines that it needs. */
export async function buildIndex(texts: Iterable<string> | AsyncIterable<string>): Promise<string> {
  const { default: MiniSearch } = await import('minisearch');
  const engine = new MiniSearch(OPTIONS);
  for await (const text of texts) engine.add({ id: engine.documentCount, text });
  const { index, ...head } = engine.toJSON();
  const lines = index.map(([term, postings]) => `${term}\t${JSON.stringify(postings)}\n`);
  return `${JSON.stringify(head)}\n${lines.join('')}`;
}

/** Opens what `buildIndex` made. */
export function openIndex(built: string | Buffer): SearchIndex {
  const bytes = typeof built === 'string' ? Buffer.from(built) : built;
  const head = JSON.parse(bytes.toString('utf8', 0, bytes.indexOf('\n'))) as Omit<AsPlainObject, 'index'>;

  function* linesStarting(prefix: string): Generator<{ term: string; tab: number }> {
    for (let at = bytes.indexOf(`\n${prefix}`); at >= 0; at = bytes.indexOf(`\n${prefix}`, at + 1)) {
      const tab = bytes.indexOf('\t', at);
      yield { term: bytes.toString('utf8', at + 1, tab), tab };
    }
  }

  /** The term's own entry or, when no text has it, those of the terms that mean the same or look like it. */
  function entriesFor(wanted: string): AsPlainObject['index'] {
    const lineOf = (term: string): { term: string; tab: number }[] => [...linesStarting(`${term}\t`)];
    let lines = lineOf(wanted);
    if (lines.length === 0) lines = standIns(wanted).flatMap(lineOf);
    if (lines.length === 0) {
      lines = [...linesStarting(wanted.slice(0, 2))].filter(({ term }) => areAlike(term, wanted));
    }
    return lines.map(({ term, tab }) => [
      term,
      JSON.parse(bytes.toString('utf8', tab, bytes.indexOf('\n', tab))),
    ]);
  }

  return {
    async search(question, accept) {
      const { default: MiniSearch } = await import('minisearch');
      const found = askedTerms(question)
        .slice(0, MAX_TERMS)
        .map((term) => ({ term, entries: entriesFor(term) }))
        .filter(({ term, entries }) => entries.length > 0 || !isManner(term))
        .map(({ entries }) => entries);
      const terms = found.map((entries) => ({
        forms: entries.map(([term]) => term),
        count: entries.reduce((sum, [, fields]) => sum + Object.keys(fields[0] ?? {}).length, 0),
      }));
      const results = MiniSearch.loadJS({ ...head, index: found.flat() }, OPTIONS).search(
        terms.flatMap(({ forms }) => forms).join(' '),
        { tokenize: (text) => text.split(' '), ...(accept && { filter: ({ id }) => accept(id) }) },
      );
      // MiniSearch multiplies by the number of terms matched, which lets common words outvote a rare one.
      const ranked = results.map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }));
      return {
        query: { text: question, total: head.documentCount, terms },
        ids: ranked.sort((a, b) => b.score - a.score).map(({ id }) => id),
      };
    },
  };
}
