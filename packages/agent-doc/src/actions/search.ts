import { defineAction } from '@baton/kit';
import { bestQuotes, termsOf } from '@baton/kit/search';
import { loadIndex } from '../library/keyword-search.js';
import { retrieve } from '../library/retrieve.js';
import { namesNothing } from '../requests/names.js';
import { citedAnswer, presentAnswer, toOutput } from './cited-answer.js';
import { claimNamed } from './named-claim.js';
import { NO_DOCUMENTS, pickDocument, whichDocument } from './pick-document.js';
import { questionInput, questionOrAsk, readInput, whatToFind } from './question.js';
import { DocState } from './state.js';

const RESULTS = 8;

export const search = defineAction({
  name: 'search',
  description: "List the passages in the person's documents that match some words.",
  examples: [
    'Search my documents for deposit',
    'search my docs for backup schedule',
    'search the manual for firewall',
    'find every mention of liability in my documents',
    'find passages about inflation in my pdfs',
    'search my files for the word indemnity',
    'look through my papers for references to sampling',
    'grep my documents for invoice',
    'show me passages on safety in the handbook',
    'search report.pdf for revenue',
  ],
  input: questionInput.omit({ everywhere: true }),
  output: citedAnswer,
  state: DocState,
  requests: [whichDocument, whatToFind],
  async read(text, scope) {
    const { question, document } = await readInput(text, scope);
    return { question, document };
  },
  async claim(text, scope) {
    if (
      /^(?:please )?(?:search|grep) (?:in |through |all )?(?:my |the |our )?(?:documents|docs|pdfs|files|papers|paperwork)\b/i.test(
        text,
      )
    )
      return 0.97;
    const [, place] = /^(?:please )?(?:search|look (?:in|through)) (.{1,80}?) for /i.exec(text) ?? [];
    return place && !namesNothing(place) && (await claimNamed(place, scope)) > 0 ? 0.88 : 0;
  },
  async run(step) {
    const { input, state } = step;
    if ((await loadIndex(step)).documents.length === 0) return { answer: NO_DOCUMENTS, citations: [] };
    const only = input.document ? await pickDocument(step, input.document, state.inHand) : undefined;
    const words = await questionOrAsk(input.question);
    const { query, passages, note } = await retrieve(step, words, only?.key);
    const quotes = passages.slice(0, RESULTS).flatMap((passage) => bestQuotes(query, [passage], 1));
    // A search is for the words themselves, so passages that hold only a synonym are left out.
    const forms = query.terms.flatMap((term) => term.forms);
    const literal = quotes.filter(({ passage: { title, heading, text } }) =>
      termsOf(`${title} ${heading ?? ''} ${text}`).some((term) => forms.includes(term)),
    );
    const cited = step.embeddings ? quotes : literal;
    state.inHand = cited[0]?.passage.document.key ?? state.inHand;
    const place = only?.name ?? 'your documents';
    return toOutput(
      { cited, note },
      cited.length > 0
        ? `The best matches for "${words}" in ${place}:`
        : `"${words}" was not found in ${place}.`,
    );
  },
  present: presentAnswer,
});
