import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { listDocuments } from '../library/store.js';
import { NO_DOCUMENTS } from './pick-document.js';

const SHOWN = 200;
const LISTS =
  /^(?:(?:list|show)(?: me)?(?: all)?(?: of)? my (?:documents|docs|pdfs)|(?:what|which|how many) (?:documents|docs|pdfs|files) (?:(?:have|do|did|can) (?:i|you|u|we)|are)(?: (?:got|have|there|see|know about|\w+ed|import|upload|add))*)\W*$/i;

export const list = defineAction({
  name: 'list',
  description: 'List the imported documents.',
  examples: [
    'List my documents',
    'what documents do i have',
    'show my docs',
    'which files have i imported',
    'how many documents are there',
    'show all my pdfs',
    'which documents have you indexed',
    'my uploaded documents',
  ],
  input: z.object({}),
  output: z.object({
    documents: z.array(z.object({ name: z.string(), pages: z.int().nullable(), imported: z.iso.date() })),
    total: z.int(),
  }),
  claim: (text) => (LISTS.test(text) ? 0.97 : 0),
  async run(step) {
    const all = await listDocuments(step);
    const documents = all.slice(0, SHOWN).map(({ name, pages, importedAt }) => ({
      name,
      pages,
      imported: importedAt.toLocaleDateString('sv', { timeZone: step.timeZone }),
    }));
    return { documents, total: all.length };
  },
  present: ({ documents, total }) => [
    total === 0
      ? { type: 'text', text: NO_DOCUMENTS }
      : {
          type: 'table',
          title: total > SHOWN ? `The first ${SHOWN} of your ${total} documents` : 'Your documents',
          columns: [{ label: 'Name' }, { label: 'Pages', align: 'right' }, { label: 'Imported' }],
          rows: documents.map(({ name, pages, imported }) => [name, String(pages ?? ''), imported]),
        },
  ],
});
