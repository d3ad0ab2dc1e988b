import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { listDocuments } from '../library/store.js';
import { NO_DOCUMENTS } from './pick-document.js';

const SHOWN = 200;
const PAPERS = /\b(?:documents|docs|pdfs|files|papers|paperwork|imported|uploaded)\b/i;
/** With nothing but these around a word for documents, a message asks which there are. */
const LISTING = new Set(
  `list show give tell see what whats which how many me my mine our of all the a i ive we you youve have has got do did can are is there
  so far now currently already any on in to file here about know access read import upload add added loaded stored saved given indexed available again`.split(
    /\s+/,
  ),
);

function asksForList(text: string): boolean {
  const words =
    text
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/\p{L}+/gu) ?? [];
  return PAPERS.test(text) && words.every((word) => LISTING.has(word) || PAPERS.test(word));
}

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
  claim: (text) => (asksForList(text) ? 0.97 : 0),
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
