import { defineAction, type Scope } from '@baton/kit';
import { answerFrom, leansOnEarlier } from '@baton/kit/search';
import type { LibraryDocument } from '@baton/state-contracts/doc';
import { loadIndex } from '../library/keyword-search.js';
import { type Retrieved, retrieveAsked } from '../library/retrieve.js';
import { documentMentioned } from '../requests/mentions.js';
import { claimQuestion } from './ask-claim.js';
import { citedAnswer, presentAnswer, toOutput } from './cited-answer.js';
import { NO_DOCUMENTS, pickDocument, whichDocument } from './pick-document.js';
import { questionInput, questionOrAsk, readInput, whatToFind } from './question.js';
import { DocState } from './state.js';

export const askDocuments = defineAction({
  name: 'ask',
  description: "Answer a question from the person's imported documents, with citations.",
  examples: [
    'In my documents, what is the notice period?',
    'in my documents who signed the agreement',
    'according to my documents, when does the warranty end',
    'what do my documents say about parking',
    'what does the lease say about pets',
    'what does the manual say about resetting the device',
    'what does my contract say about overtime',
    'according to the handbook how many days of leave do we get',
    'in the pdf, how is the sample size chosen',
    'based on my files, what was agreed on the deadline',
    'does my insurance policy cover water damage',
    'does the paper mention any limitations',
    'ask my docs how to configure the proxy',
    'check my documents for the policy number',
    'look in my files and tell me who the landlord is',
    'from the report i imported, what were the findings',
    'in the user guide, which cable goes where',
    'what does chapter three of the manual recommend',
    'on which page does the document explain refunds',
    'answer from my pdfs: why did the trial stop',
    'is there anything in my docs about termination fees',
    'what does report.pdf say about the method',
    'using the uploaded document, explain the second clause',
    'where does the specification define a session',
    'what does it say about late payment',
    'am i covered for theft under our insurance',
    'what is the deductible on the policy',
    'is that included in the tenancy agreement',
    'are we allowed guests, going by the lease',
    'check the paperwork for the cancellation terms',
    'what do the instructions say the error means',
    'what does the letter say we have to bring',
    'what is the reference on my booking',
    'show me the clause about renewal',
  ],
  input: questionInput,
  output: citedAnswer,
  state: DocState,
  requests: [whichDocument, whatToFind],
  read: readInput,
  claim: claimQuestion,
  async run(step) {
    const { input, state } = step;
    const { documents } = await loadIndex(step);
    if (documents.length === 0) return { answer: NO_DOCUMENTS, citations: [] };
    const named = input.document ? await pickDocument(step, input.document, state.inHand) : undefined;
    const question = await questionOrAsk(input.question);
    const [mentioned, another] = documentMentioned(question, documents)?.documents ?? [];
    const held =
      input.everywhere || mentioned ? undefined : documents.find(({ key }) => key === state.inHand);
    const { only, found } = named
      ? { only: named, found: await retrieveAsked(step, question, named.key) }
      : await preferring(
          another ? undefined : (mentioned ?? held),
          step,
          question,
          !held || leansOnEarlier(step.text || question),
        );

    // Asked about "maternity leave", a passage on some other leave is no answer.
    const { terms } = found.query;
    const isOffTopic = /\b(?:about|mention)/i.test(step.text) && terms.length === 2 && terms[0]?.count === 0;
    const passages = isOffTopic && !step.model && !found.trusted ? [] : found.passages;
    const answer = await answerFrom([found.query], passages, {
      model: step.model,
      trusted: found.trusted,
    });
    const [first] = answer.cited;
    state.inHand = first?.passage.document.key ?? only?.key ?? state.inHand;
    step.count(first ? 'questions_answered' : 'questions_not_found');
    const wider = only && documents.length > 1 ? ' Start with "In my documents" to look in all of them.' : '';
    return toOutput(
      { ...answer, note: answer.note ?? found.note },
      `The answer was not found in ${only?.name ?? 'your documents'}.${wider}`,
    );
  },
  present: presentAnswer,
});

/** A follow-up keeps to the document in hand, as does a question that mentions it. Any other question leaves it only for a clearly better answer. */
async function preferring(
  held: LibraryDocument | undefined,
  scope: Scope,
  question: string,
  followsUp: boolean,
): Promise<{ only?: LibraryDocument; found: Retrieved }> {
  const anywhere = await retrieveAsked(scope, question);
  if (!held) return { found: anywhere };
  const within = await retrieveAsked(scope, question, held.key);
  const [near, far] = [within.best?.support ?? 0, anywhere.best?.support ?? 0];
  const standsAlone = anywhere.query.terms.length > 2 && far - near > 0.3;
  const stays = followsUp ? !standsAlone : near >= Math.max(0.5, far * 0.9);
  return stays ? { only: held, found: within } : { found: anywhere };
}
