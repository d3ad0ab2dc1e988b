import { confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import { refreshCaches } from '../library/retrieve.js';
import { listDocuments, removeDocument } from '../library/store.js';
import { fileNameIn } from '../requests/read-question.js';
import { claimNamed } from './named-claim.js';
import { NO_DOCUMENTS, pickDocument, whichDocument } from './pick-document.js';
import { DocState } from './state.js';

const OBJECT =
  /^(?:(?:please|can you|could you) )*(?:remove|delete|drop|forget|unindex|get rid of) (.+?)(?: from (?:my|the|your) (?:documents|docs|files|library|index))?(?: please)?[.?!]*$/i;
const ALL = /^(?:all|every)(?: of)?(?: my| the)?(?: imported)? (?:documents?|docs?|files?)$/i;

const objectOf = (text: string): string | undefined => OBJECT.exec(text.trim().slice(0, 300))?.[1];

/** Documents are named by where they came from, which is unique and can be read and edited. */
const approval = defineRequest({
  name: 'remove',
  kind: 'confirmation',
  schema: z.object({ documents: z.array(z.string()).min(1) }),
});
const removal = defineEffect({ name: 'remove', schema: z.array(z.string()) });

export const remove = defineAction({
  name: 'remove',
  description: "Remove an imported document from Baton, after the person's approval.",
  examples: [
    'Remove the lease from my documents',
    'delete report.pdf',
    'remove that document',
    'delete the old manual from my docs',
    'forget the imported file draft.docx',
    'drop this pdf from the index',
    'get rid of the contract document',
    'delete all my documents',
  ],
  input: z.object({ document: z.string().optional().describe('Its name, or "all documents"') }),
  output: z.object({ removed: z.array(z.string()) }),
  state: DocState,
  requests: [whichDocument, approval],
  effects: [removal],
  read: (text) => ({ document: objectOf(text) ?? fileNameIn(text) }),
  claim: (text, scope) => claimNamed(objectOf(text), scope),
  async run(step) {
    const { document: phrase = '' } = step.input;
    // The approval is asked for under one name, so on resume it gives back what was shown, whatever fits by then.
    const meant = ALL.test(phrase)
      ? await listDocuments(step)
      : [await pickDocument(step, phrase, step.state.inHand)];
    if (meant.length === 0) decline(NO_DOCUMENTS);
    const what = meant.length === 1 ? meant[0]?.name : `all ${meant.length} documents`;
    const approved =
      (await confirm(approval, {
        question: `Remove ${what} from Baton? Your own files are not touched.`,
        args: { documents: meant.map(({ origin }) => origin) },
      })) ?? decline('Nothing was removed.');
    const removed = await effect(removal, {
      description: 'remove the documents',
      check: async () => 'absent',
      async run() {
        const going = (await listDocuments(step)).filter(({ origin }) => approved.documents.includes(origin));
        if (going.length === 0) {
          throw new BatonError('document_not_found', 'No such document is in the library.', {
            hint: 'Nothing was removed.',
          });
        }
        for (const { key } of going) await removeDocument(step, key);
        return going.map(({ name }) => name);
      },
    });
    await refreshCaches({ ...step, embeddings: undefined });
    step.state.inHand = null;
    return { removed };
  },
  present: ({ removed }) => [{ type: 'text', text: `Removed ${removed.join(', ')}.` }],
});
