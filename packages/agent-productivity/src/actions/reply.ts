import { type Action, ask, defineAction } from '@baton/kit';
import { defineState } from '@baton/state-contracts';
import { chosenMail, shownMail } from '@baton/state-contracts/productivity';
import { userFacts } from '@baton/state-contracts/supervisor';
import { z } from 'zod';
import { pointedMail } from '../requests/mail-requests.js';
import { readReply } from '../requests/replies.js';
import { unquoted } from '../requests/words.js';
import { learnContacts } from '../sources/address-book.js';
import type { Received } from '../sources/mailbox.js';
import { postMail } from '../sources/post.js';
import type { ServicesOf } from '../sources/services.js';
import { clipped } from '../wording.js';
import {
  approveAndPost,
  LETTER_REQUESTS,
  presentLetter,
  recipientsOf,
  sentLetter,
  wording,
} from './letter.js';
import { claimReply } from './mail-claims.js';
import { REPLY } from './mail-examples.js';
import { findMail, personName } from './mail-view.js';
import { settleFirst } from './settle-first.js';

const MAX_REFERENCES = 20;
const MAX_FORWARDED = 200_000;
const ReplyState = defineState('productivity', { shown: shownMail, chosen: chosenMail, facts: userFacts });

const answering = pointedMail.extend({
  body: z.string().optional(),
  newest: z.boolean().optional().describe('The newest message, and not the one that is open'),
  all: z.boolean().optional().describe('Reply to everyone that it went to'),
  forwardTo: z.string().optional().describe('Forward its text to these people, in place of a reply'),
  draft: z.boolean().optional(),
});

export const replyAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'reply',
    description: 'Reply to a received message, or forward its text.',
    examples: REPLY,
    input: answering,
    output: sentLetter,
    state: ReplyState,
    requests: LETTER_REQUESTS,
    effects: [postMail],
    graph: settleFirst<typeof ReplyState, z.output<typeof answering>>(ReplyState, async (state, step) => {
      const { position, unread, from, about, since, until, newest, forwardTo } = step.input;
      const services = servicesOf(step);
      const find = (pointed: z.output<typeof pointedMail>): Promise<Received> =>
        findMail(pointed, newest ? { ids: [] } : state.shown, step, services);
      let sender = from;
      // "Reply to Sam" means the open message if Sam wrote it. Otherwise two Sams are a choice.
      const open =
        from && !about && state.shown.opened && !newest
          ? await (await services.mailbox()).get(state.shown.opened)
          : undefined;
      const isOpen =
        open &&
        personName(open.from)
          .toLowerCase()
          .includes(from?.toLowerCase() ?? '');
      if (from && !isOpen && !about && !from.includes('@')) {
        const { mails } = await (await services.mailbox()).search({ from: from.split(' ') }, 30);
        await learnContacts(
          step,
          mails.map((mail) => mail.from),
        );
        if (new Set(mails.map((mail) => mail.from.address)).size > 1)
          sender = await recipientsOf(from, step, services, []);
      }
      const mail = isOpen ? open : await find({ position, unread, from: sender, about, since, until });
      state.chosen = [{ ...mail, text: forwardTo === undefined ? '' : clipped(mail.text, MAX_FORWARDED) }];
    }),
    claim: claimReply,
    read: readReply,
    async run(step) {
      await step.invoke();
      const services = servicesOf(step);
      const [mail] = step.state.chosen as [Received];
      const { all, forwardTo, draft } = step.input;
      if (forwardTo !== undefined) {
        const left =
          mail.attachments.length > 0 ? `\nAttachments, not included: ${mail.attachments.join(', ')}` : '';
        const body =
          `${step.input.body ?? ''}\n\nForwarded message\nFrom: ${personName(mail.from)}\nSubject: ${mail.subject}${left}\n\n${mail.text}`.trim();
        const to = await recipientsOf(forwardTo, step, services, step.state.facts);
        return approveAndPost(
          { to, subject: clipped(`Fwd: ${mail.subject}`, 900), body, draft, references: [] },
          step,
          services,
        );
      }
      const own = `${services.from} ${services.imap?.user}`.toLowerCase().split(/[\s<>]/);
      const others = all
        ? [...mail.to, ...mail.cc].filter(({ address }) => !own.includes(address.toLowerCase()))
        : [];
      const addresses = [...(mail.replyTo.length > 0 ? mail.replyTo : [mail.from]), ...others]
        .map(({ address }) => address)
        .filter(Boolean);
      const to = await recipientsOf(addresses.join(', '), step, services, []);
      const body =
        step.input.body ||
        unquoted(await ask(wording, { question: `What should the reply to ${personName(mail.from)} say?` }));
      const thread = [...mail.references, ...(mail.messageId ? [mail.messageId] : [])];
      const references = mail.messageId
        ? thread.filter((_, at) => at === 0 || at > thread.length - MAX_REFERENCES)
        : [];
      const subject = clipped(/^re:/i.test(mail.subject) ? mail.subject : `Re: ${mail.subject}`, 900);
      return approveAndPost({ to, subject, body, draft, references }, step, services);
    },
    present: presentLetter,
  });
