import { defineAction } from '@baton/kit';
import { summaryOf } from '@baton/kit/search';
import { z } from 'zod';
import { listDocuments, passagesOf } from '../library/store.js';
import { documentMentioned } from '../requests/mentions.js';
import { documentsNamed } from '../requests/names.js';
import { fileNameIn } from '../requests/read-question.js';
import { citedAnswer, presentAnswer, toOutput } from './cited-answer.js';
import { claimNamed } from './named-claim.js';
import { pickDocument, whichDocument } from './pick-document.js';
import { DocState } from './state.js';

const SENTENCES = 5;
/** A longer document is sampled evenly. */
const MAX_PASSAGES = 400;

const SUMMARY =
  '(?:summary|overview|gist|tl;?dr|recap|rundown|highlights|(?:short|quick) version|(?:main|key|important) (?:points|ideas|takeaways|bits|parts|terms))';
/** Each captures what is to be summed up. */
const OBJECTS = [
  new RegExp(
    `\\b(?:summari[sz]e|sum up|boil down|in short|(?:walk|run|take) me through|${SUMMARY} (?:of|in|from|for|on)) (.+)`,
    'i',
  ),
  /^(?:sum|boil) (.+) (?:up|down)$/i,
  /^what(?: is|['’]?s| are) (.+?)(?: all)? about$/i,
  /^what(?: is|['’]?s) in ((?:the|my|our) .+)$/i,
  /^(?:show|read)(?: me)? ((?:the|my|our)(?: \S+){1,3})$/i,
  /^what does ((?:the|my|our) .+) say$/i,
  /^(?:tl;?dr:?|recap|open|pull up|bring up) (.+)$/i,
  /^(?!(?:give|write|make|send|show)\b)((?:\S+ ){0,2}\S+) (?:summary|tl;?dr)$/i,
];
const MANNER =
  /(?:,? (?:for me|please|pls|briefly|in short|in a nutshell|in plain \w+|in (?:a few|a couple of|\w+) (?:words|sentences?|lines?|bullets)))*[.?!]*$/i;

function objectOf(text: string): string | undefined {
  const request = text.trim().slice(0, 300).replace(MANNER, '');
  return OBJECTS.map((pattern) => pattern.exec(request)?.[1]).find(Boolean);
}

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
    'the short version of my agreement',
    'boil the policy down for me',
  ],
  input: z.object({ document: z.string().optional().describe('Its name; leave out for the one last used') }),
  output: citedAnswer,
  state: DocState,
  requests: [whichDocument],
  async read(text, scope) {
    const documents = await listDocuments(scope);
    const named = objectOf(text) ?? fileNameIn(text);
    const isKnown = named !== undefined && documentsNamed(named, documents).length > 0;
    return { document: isKnown ? named : (documentMentioned(text, documents)?.phrase ?? named) };
  },
  async claim(text, scope) {
    const claim = await claimNamed(objectOf(text), scope);
    // No other agent sums up a thing that has a document's name.
    return claim > 0 && /\bsum|\bgist|\btl;?dr/i.test(text) ? Math.max(claim, 0.93) : claim;
  },
  async run(step) {
    const document = await pickDocument(step, step.input.document ?? '', step.state.inHand);
    step.state.inHand = document.key;
    const summary = await summaryOf(await passagesOf(step, document, MAX_PASSAGES), SENTENCES, step.model);
    return toOutput(summary, `${document.name} has no sentences to sum up.`);
  },
  present: presentAnswer,
});
