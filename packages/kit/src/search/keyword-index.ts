import type { AsPlainObject, Options } from 'minisearch';
import { askedTerms, standIns } from './everyday-words.js';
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

type Entry = AsPlainObject['index'][number];
/** A term, and where its postings start. */
interface Line {
  readonly term: string;
  readonly tab: number;
}

const MAX_TERMS = 40;
const FEW_TEXTS = 500;
const SYNONYM_WEIGHT = 0.4;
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

  function* linesStarting(prefix: string): Generator<Line> {
    for (let at = bytes.indexOf(`\n${prefix}`); at >= 0; at = bytes.indexOf(`\n${prefix}`, at + 1)) {
      const tab = bytes.indexOf('\t', at);
      yield { term: bytes.toString('utf8', at + 1, tab), tab };
    }
  }

  const lineOf = (term: string): Line[] => [...linesStarting(`${term}\t`)];
  const entryOf = ({ term, tab }: Line): Entry => [
    term,
    JSON.parse(bytes.toString('utf8', tab, bytes.indexOf('\n', tab))),
  ];

  /** The term's own entry or, when no text has it, those of the terms that look like it; and those of its synonyms. */
  function entriesFor(wanted: string): { own: Entry[]; alike: Entry[] } {
    const exact = lineOf(wanted);
    const own =
      exact.length > 0
        ? exact
        : [...linesStarting(wanted.slice(0, 2))].filter(({ term }) => areAlike(term, wanted));
    // In a large library the word itself will be there, and its synonyms would only blur the search.
    const looksFurther = own.length === 0 || head.documentCount <= FEW_TEXTS;
    const alike = looksFurther ? standIns(wanted, own.length === 0).flatMap(lineOf) : [];
    return own.length > 0
      ? { own: own.map(entryOf), alike: alike.map(entryOf) }
      : { own: alike.map(entryOf), alike: [] };
  }

  return {
    async search(question, accept) {
      const { default: MiniSearch } = await import('minisearch');
      const found = askedTerms(question).slice(0, MAX_TERMS).map(entriesFor);
      const terms = found.map(({ own, alike }) => ({
        forms: own.map(([term]) => term),
        synonyms: alike.map(([term]) => term),
        count: own.reduce((sum, [, fields]) => sum + Object.keys(fields[0] ?? {}).length, 0),
      }));
      const asked = terms.flatMap(({ forms }) => forms);
      const index = found.flatMap(({ own, alike }) => [...own, ...alike]);
      const results = MiniSearch.loadJS({ ...head, index }, OPTIONS).search(
        [...new Set(index.map(([term]) => term))].join(' '),
        {
          tokenize: (text) => text.split(' '),
          boostTerm: (term) => (asked.includes(term) ? 1 : SYNONYM_WEIGHT),
          ...(accept && { filter: ({ id }) => accept(id) }),
        },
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
