import { ask, defineRequest, type Scope } from '@baton/kit';
import { termsOf } from '@baton/kit/search';
import { z } from 'zod';
import { listDocuments } from '../library/store.js';
import { documentsNamed } from '../requests/names.js';
import { readQuestion } from '../requests/read-question.js';

/** The input of asking and of searching. */
export const questionInput = z.object({
  question: z.string().optional().describe('What to find, without the words that say where to look'),
  document: z.string().optional().describe('The name of the one document to look in'),
  everywhere: z.boolean().optional().describe('Look in all documents, not first in the one last used'),
});

export const whatToFind = defineRequest({ name: 'what-to-find', kind: 'clarification' });

export async function readInput(text: string, scope: Scope): Promise<z.output<typeof questionInput>> {
  const documents = await listDocuments(scope);
  return readQuestion(text, (phrase) => documentsNamed(phrase, documents).length > 0);
}

/** The question, asked of the person when the message held none. */
export async function questionOrAsk(question = ''): Promise<string> {
  return termsOf(question).length > 0 ? question : ask(whatToFind, { question: 'What should I look for?' });
}
