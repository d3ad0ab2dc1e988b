import { ask, defineRequest, type Reading } from '@baton/kit';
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

/** "How often?" and "where does it say that" bring no subject, and keep that of the last question. */
const ASKS_AGAIN =
  /^(?:and |so )?(?:(?:how (?:often|long|much|many)|(?:by |until )?when|where|who|why)(?: (?:is|was) (?:it|that))?|(?:where|which (?:page|document|file|section)) (?:does it say|is|says|did you (?:get|find|read)) (?:that|this|so)(?: on| in| from)?|(?:what['’]?s (?:the|your) )?source)\W*$/i;

/** The last question, when a message only asks more of it. */
export function askedAgain(text: string, { previous }: Reading): string | undefined {
  if (!previous?.isLatest || !ASKS_AGAIN.test(text)) return undefined;
  return questionInput.safeParse(previous.input).data?.question;
}

export async function readInput(text: string, scope: Reading): Promise<z.output<typeof questionInput>> {
  const earlier = askedAgain(text, scope);
  if (earlier) return { question: /\b(?:how|when|why)\b/i.test(text) ? `${text} ${earlier}` : earlier };
  const documents = await listDocuments(scope);
  return readQuestion(text, (phrase) => documentsNamed(phrase, documents).length > 0);
}

/** The question, asked of the person when the message held none. */
export async function questionOrAsk(question = ''): Promise<string> {
  return termsOf(question).length > 0 ? question : ask(whatToFind, { question: 'What should I look for?' });
}
