import {
  type Action,
  choose,
  confirm,
  decline,
  defineAction,
  defineEffect,
  defineRequest,
  effect,
  type Scope,
} from '@baton/kit';
import { defineState, type Frozen } from '@baton/state-contracts';
import { chosenDraft, type Outgoing, outgoing } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { isoAt } from '../clock.js';
import { bestMatches, tidied, topicOf } from '../requests/words.js';
import { postMail } from '../sources/post.js';
import type { ServicesOf } from '../sources/services.js';
import { clipped, dayName, oneLine, say } from '../wording.js';
import { follows } from './follows.js';
import { approveAndPost, LETTER_REQUESTS, presentLetter, sentLetter } from './letter.js';
import { settleFirst } from './settle-first.js';

const STATES = { draft: 'draft', outbox: 'in the outbox, not sent', sent: 'sent' } as const;
const MAX_LISTED = 20;

async function written(scope: Scope, sent: boolean): Promise<(Frozen<Outgoing> & { key: string })[]> {
  const all: (Frozen<Outgoing> & { key: string })[] = [];
  for await (const { key, value } of scope.records(outgoing).scan())
    if (sent || value.state !== 'sent') all.push({ ...value, key });
  return all.sort((a, b) => b.at.localeCompare(a.at));
}

export const draftsAction = defineAction({
  name: 'drafts',
  description: 'List drafts, the local outbox and mail that was sent from here.',
  examples: [
    'Show my drafts',
    "what's in my outbox",
    'list the emails I have sent',
    'do I have any unsent mail',
    'open the sent folder',
    'any draft emails saved',
    'did my email go out',
  ],
  input: z.object({ sent: z.boolean().optional().describe('Include sent mail') }),
  output: z.object({
    mails: z.array(
      z.object({
        to: z.string(),
        subject: z.string(),
        body: z.string(),
        state: z.enum(['draft', 'outbox', 'sent']),
        at: z.string(),
      }),
    ),
  }),
  read: (text) => ({ sent: !/\b(?:drafts?|outbox|unsent)\b/i.test(text) }),
  async run(step) {
    const mails = (await written(step, step.input.sent ?? false)).slice(0, MAX_LISTED);
    return {
      mails: mails.map(({ to, subject, body, state, at }) => ({
        to,
        subject,
        state,
        body: clipped(body, 2000),
        at: isoAt(Date.parse(at), step.timeZone),
      })),
    };
  },
  present: ({ mails }) => [
    mails.length === 0
      ? say('There are no drafts, and nothing is in the outbox.')
      : {
          type: 'list',
          items: mails.map(({ to, subject, body, state, at }) => ({
            title: `To ${to}: ${subject} (${STATES[state]})`,
            detail: `${dayName(at)} · ${clipped(oneLine(body), 80)}`,
          })),
        },
  ],
});

const DraftState = defineState('productivity', { draft: chosenDraft });
const whichDraft = defineRequest({ name: 'which-draft', kind: 'choice' });
const input = z.object({
  about: z.string().optional().describe("Words of the draft's recipient or subject"),
});
const read = (text: string): z.output<typeof input> => ({
  about: topicOf(
    tidied(text),
    'send resend retry try sending again draft saved unsent email mail message outbox now last delete discard remove throw away failed waiting',
  ),
});

const chooseDraft = settleFirst<typeof DraftState, z.output<typeof input>>(
  DraftState,
  async (state, step) => {
    const all = await written(step, false);
    const matches = step.input.about
      ? bestMatches(all, step.input.about, ({ to, subject }) => `${to} ${subject}`)
      : all;
    const place = /\boutbox\b/i.test(step.text) ? 'outbox' : /\bdraft\b/i.test(step.text) && 'draft';
    const there = matches.filter((mail) => mail.state === place);
    const found = there.length > 0 ? there : matches;
    const options = found
      .slice(0, MAX_LISTED)
      .map(({ key, to, subject }) => ({ value: key, label: `To ${to}: ${subject}` }));
    const key =
      found.length > 1 ? await choose(whichDraft, { question: 'Which draft?', options }) : found[0]?.key;
    state.draft = found.find((draft) => draft.key === key) ?? decline('There is no such draft.');
  },
);

export const sendDraftAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'send-draft',
    description: 'Send a saved draft, or mail that waits in the outbox.',
    examples: [
      'Send my draft',
      'send the saved draft to Dana now',
      'retry the mail that failed',
      'resend the unsent message',
      'send what is waiting in the outbox',
    ],
    input,
    output: sentLetter,
    state: DraftState,
    requests: [whichDraft, ...LETTER_REQUESTS],
    effects: [postMail],
    graph: chooseDraft,
    claim: (text, scope) =>
      /^send (?:my|the|that) draft\b/i.test(tidied(text)) ||
      (follows(scope, 'send-mail', 'reply', 'drafts') && /^send it(?: now)?$/i.test(tidied(text)))
        ? 0.92
        : 0,
    read,
    async run(step) {
      await step.invoke();
      const { key, to, subject, body, references } = step.state.draft ?? decline('There is no such draft.');
      return approveAndPost({ to, subject, body, references, replaces: key }, step, servicesOf(step));
    },
    present: presentLetter,
  });

const approval = defineRequest({ name: 'discard-draft', kind: 'confirmation', schema: z.object({}) });
const discard = defineEffect({ name: 'discard-draft', schema: z.null() });

export const discardDraftAction = defineAction({
  name: 'discard-draft',
  description: 'Delete a saved draft, or mail that waits in the outbox.',
  examples: [
    'Discard my draft',
    'delete the draft to Dana',
    'throw away the unsent email',
    'remove that draft from the outbox',
  ],
  input,
  output: z.object({ subject: z.string() }),
  state: DraftState,
  requests: [whichDraft, approval],
  effects: [discard],
  graph: chooseDraft,
  read,
  async run(step) {
    await step.invoke();
    const { key, to, subject } = step.state.draft ?? decline('There is no such draft.');
    if (!(await confirm(approval, { question: `Delete the draft "${subject}" to ${to}?`, args: {} })))
      decline('All right, I kept it.');
    await effect(discard, {
      description: 'delete the draft',
      run: () =>
        step
          .records(outgoing)
          .update(key, () => undefined)
          .then(() => null),
      check: async () => 'absent',
    });
    return { subject };
  },
  present: ({ subject }) => [say(`Deleted the draft "${subject}".`)],
});
