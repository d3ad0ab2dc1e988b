import { cachedIndex, type Scope } from '@baton/kit';
import { buildIndex, openIndex, type SearchIndex } from '@baton/kit/search';
import { type LibraryDocument, library } from '@baton/state-contracts/doc';
import { listDocuments, passagesOf } from './store.js';

/** Every document's passages, numbered from 0 in the order of `documents`. */
export interface LibraryIndex extends SearchIndex {
  readonly documents: readonly LibraryDocument[];
  placeOf(id: number): { document: LibraryDocument; position: number };
}

/** The user's index, from memory or disk, or rebuilt when the library has changed. */
export const loadIndex: (scope: Scope) => Promise<LibraryIndex> = cachedIndex({
  name: 'keywords-1',
  collection: library,
  async build(_records, scope) {
    const documents: LibraryDocument[] = [];
    async function* texts(): AsyncGenerator<string> {
      for (const document of await listDocuments(scope)) {
        const passages = await passagesOf(scope, document);
        documents.push({ ...document, passages: passages.length });
        for (const { title, heading = '', text } of passages) yield `${title}\n${heading}\n${text}`;
      }
    }
    const index = await buildIndex(texts());
    return `${JSON.stringify(documents.map((document) => library.encode(document)))}\n${index}`;
  },
  open(bytes): LibraryIndex {
    const split = bytes.indexOf('\n');
    const stored = JSON.parse(bytes.toString('utf8', 0, split)) as Parameters<typeof library.decode>[0][];
    const documents = stored.map((record) => library.decode(record) as LibraryDocument);
    const places = documents.flatMap((document) =>
      Array.from({ length: document.passages }, (_, position) => ({ document, position })),
    );
    return {
      ...openIndex(bytes.subarray(split + 1)),
      documents,
      placeOf: (id) => places[id] as (typeof places)[number],
    };
  },
});
