import { ask, defineRequest, type Step } from '@baton/kit';
import { leansOnEarlier } from '@baton/kit/search';
import { z } from 'zod';
import { isVague, readRequest, subjectOf } from '../requests/read-request.js';

const MAX_URLS = 6;

/** The input of an answer and of a report. */
export const researchInput = z.object({
  question: z.string().optional().describe('What to find out; leave out to summarise the pages in urls'),
  urls: z.array(z.string()).optional().describe('Only addresses that the person gave'),
});

export const whatAbout = defineRequest({ name: 'what-about', kind: 'clarification' });

/** What to research. A follow-up takes its subject from the last question, and a vague request is asked about once. */
export async function settleSubject({
  input,
  previous,
}: Pick<
  Step<{ readonly question?: string; readonly urls?: readonly string[] }>,
  'input' | 'previous'
>): Promise<{
  question: string;
  urls: readonly string[];
}> {
  const { question = '', urls = [] } = input;
  if (urls.length > 0) return { question, urls: urls.slice(0, MAX_URLS) };
  const earlier = z
    .object({ question: z.string(), urls: researchInput.shape.urls })
    .safeParse(previous?.data).data;
  if (earlier && previous?.isLatest && leansOnEarlier(question)) {
    if (earlier.urls) return { question, urls: earlier.urls };
    // "What about Chile?" brings a name of its own, and keeps what was asked.
    const kept = /^(?:and )?(?:what about |how about |in |of |for )?\p{Lu}/u.test(
      question.replace(/^./, (first) => first.toLowerCase()),
    )
      ? earlier.question.replace(/(?<=.)\p{Lu}[\p{L}-]*|\?/gu, '').trim()
      : subjectOf(earlier.question);
    return { question: `${question.replace(/\?\s*$/, '')} ${kept}`, urls };
  }
  return isVague(question)
    ? readRequest(await ask(whatAbout, { question: 'What should I look into?' }))
    : { question, urls };
}
