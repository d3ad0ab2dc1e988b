import { defineAction } from '@baton/kit';
import { summaryOf } from '@baton/kit/search';
import { z } from 'zod';
import { passagesOf } from '../library/store.js';
import { fileNameIn } from '../requests/read-question.js';
import { citedAnswer, presentAnswer, toOutput } from './cited-answer.js';
import { claimNamed } from './named-claim.js';
import { pickDocument, whichDocument } from './pick-document.js';
import { DocState } from './state.js';

const SENTENCES = 5;
/** A longer document is sampled evenly. */
const MAX_PASSAGES = 400;

const OBJECT =
  /\b(?:summari[sz]e|sum up|(?:summary|overview|gist|tl;?dr|(?:main|key) (?:points|ideas|takeaways)) (?:of|in|from|for)) (.+?)(?: for me| please| briefly| in (?:a few|\w+) (?:words|sentences|lines))*[.?!]*$|^what(?: is|['’]?s) (.+) about[.?]*$|^(?!(?:give|write|make|send|show)\b)((?:\S+ ){0,2}\S+) (?:summary|tl;?dr)(?: please| pls)?[.?!]*$/i;

const objectOf = (text: string): string | undefined =>
  OBJECT.exec(text.trim().slice(0, 300))?.slice(1).find(Boolean);

export const summarise = defineAction({
  name: 'summarise',
  description: 'Summarise one imported document.',
  examples: [
    'Summarise the lease',
    'summarize report.pdf',
    'summarize this document',
    'give me a summary of the contract',
    'sum up the paper for me',
    'what is this pdf about',
    'what are the main points of the handbook',
    'tldr of the uploaded file',
    'give me the gist of that document',
    'short overview of the manual',
  ],
  input: z.object({ document: z.string().optional().describe('Its name; leave out for the one last used') }),
  output: citedAnswer,
  state: DocState,
  requests: [whichDocument],
  read: (text) => ({ document: objectOf(text) ?? fileNameIn(text) }),
  claim: (text, scope) => claimNamed(objectOf(text), scope),
  async run(step) {
    const document = await pickDocument(step, step.input.document ?? '', step.state.inHand);
    step.state.inHand = document.key;
    const summary = await summaryOf(await passagesOf(step, document, MAX_PASSAGES), SENTENCES, step.model);
    return toOutput(summary, `${document.name} has no sentences to sum up.`);
  },
  present: presentAnswer,
});
