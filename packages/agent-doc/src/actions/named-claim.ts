import type { Reading } from '@baton/kit';
import { listDocuments } from '../library/store.js';
import { documentsNamed, isKindOfDocument, namesNothing } from '../requests/names.js';
import { fileNameIn } from '../requests/read-question.js';

/** How surely a phrase, such as the object of "summarise" or "remove", is one of the person's documents. */
export async function claimNamed(phrase: string | undefined, scope: Reading): Promise<number> {
  if (phrase === undefined || /https?:\/\//.test(phrase)) return 0;
  if (fileNameIn(phrase)) return 0.93;
  if (namesNothing(phrase)) return scope.previous?.isLatest ? 0.9 : 0;
  if (documentsNamed(phrase, await listDocuments(scope)).length === 0) return 0;
  // "My meeting" may be an event, even if a file is named meeting-notes.
  return phrase.split(' ').some(isKindOfDocument) ? 0.93 : 0.75;
}
