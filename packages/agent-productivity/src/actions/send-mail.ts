import { type Action, ask, defineAction } from '@baton/kit';
import { z } from 'zod';
import {
  pointedMail,
  readLetter,
  readPointedMail,
  splitBody,
  subjectFor,
} from '../requests/mail-requests.js';
import { POSITION, tidied, unquoted } from '../requests/words.js';
import { learnContacts } from '../sources/address-book.js';
import type { Received } from '../sources/mailbox.js';
import { postMail } from '../sources/post.js';
import type { ServicesOf } from '../sources/services.js';
import { clipped } from '../wording.js';
import { follows } from './calendar-view.js';
import {
  approveAndPost,
  LETTER_REQUESTS,
  presentLetter,
  recipientsOf,
  sentLetter,
  wording,
} from './letter.js';
import { REPLY, SEND_MAIL } from './mail-examples.js';
import { findMail, MailState, personName } from './mail-view.js';
import { ownContent } from './own-content.js';
import { settleFirst } from './settle-first.js';

const MAX_REFERENCES = 20;
const MAX_FORWARDED = 200_000;

export const sendMailAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'send-mail',
    description: 'Write a new email, and send it or save it as a draft.',
    examples: SEND_MAIL,
    input: z.object({
      to: z.string().optional().describe('Addresses or names of contacts, with commas between them'),
      subject: z.string().optional(),
      body: z.string().optional(),
      draft: z.boolean().optional().describe('Save it and send nothing'),
    }),
    output: sentLetter,
    receives: 'body',
    requests: LETTER_REQUESTS,
    effects: [postMail],
    // What is dictated can be about anything, and must not draw the request to another agent.
    claim: (text) =>
      /^(?:e-?mail (?:\S+@\S+|(?!from|about|me\b|address)\w+(?: \w+)? (?:saying|that|to say)\b)|(?:send|write|draft|compose) (?:\S+ )?an? (?:new |quick )?e-?mail\b)/i.test(
        tidied(text.slice(0, 200)),
      )
        ? 0.9
        : 0,
    async read(text, scope) {
      const letter = readLetter(text);
      return letter.body ? letter : { ...letter, ...(await ownContent(text, scope)) };
    },
    async run(step) {
      const services = servicesOf(step);
      const { subject, draft } = step.input;
      const to = await recipientsOf(step.input.to, step, services);
      const body = step.input.body || unquoted(await ask(wording, { question: 'What should it say?' }));
      return approveAndPost(
        { to, subject: subject || subjectFor(body), body, draft, references: [] },
        step,
        services,
      );
    },
    present: presentLetter,
  });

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
    state: MailState,
    requests: LETTER_REQUESTS,
    effects: [postMail],
    graph: settleFirst<typeof MailState, z.output<typeof answering>>(MailState, async (state, step) => {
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
          sender = await recipientsOf(from, step, services);
      }
      const mail = isOpen ? open : await find({ position, unread, from: sender, about, since, until });
      state.chosen = [{ ...mail, text: forwardTo === undefined ? '' : clipped(mail.text, MAX_FORWARDED) }];
    }),
    claim(text, scope) {
      const said = tidied(text.slice(0, 200));
      if (/^(?:reply|respond|write back)\b.*(?:\bsaying\b|:\s)/i.test(said)) return 0.9;
      return follows(scope, 'inbox', 'read-mail', 'briefing') &&
        /^(?:reply|respond|write back|forward|answer (?:it|him|her|them|that)|tell (?:him|her|them))\b/i.test(
          said,
        )
        ? 0.92
        : 0;
    },
    async read(text, scope) {
      const split = splitBody(text.replace(/^tell (?:him|her|them)(?: that)?/i, 'reply saying'));
      const [, short, dictated] =
        new RegExp(
          `^((?:reply|respond|answer|write back)(?: all)?(?: to (?:it|him|her|them|${POSITION}))?),? (?:with |(?!one$|to\\b|all\\b|(?:the|this|that|my|it|him|her|them)\\b|\\S+'s))(.+)$`,
          'is',
        ).exec(split.head) ??
        /^(.+?) with (["“].+|thanks.*|yes.*|no\b.*)$/is.exec(split.head) ??
        [];
      const head = tidied(split.body ? split.head : (short ?? split.head));
      const [, forwarded, forwardTo] = /^forward\b(.*?)(?: to (.+))?$/i.exec(head) ?? [];
      const target = (forwarded ?? head).replace(
        /^.*?\b(?:reply|respond|response|answer|(?:write|get) back)\b(?: (?:to )?all| to everyone)?/i,
        '',
      );
      const named = /\bfrom\b|'s\b/i.test(target)
        ? target
        : target.replace(
            /^ (?:to )?(?!(?:to )?(?:the|this|that|it|my (?:last|latest|e?mail)|number|\d)\b)/i,
            'from ',
          );
      return {
        ...(await readPointedMail(named.trim(), scope)),
        body: split.body ?? (dictated && unquoted(dictated)),
        newest: /\b(?:latest|newest|recent|last(?! one))\b/i.test(head) || undefined,
        all: /\b(?:all|everyone)\b/i.test(head) || undefined,
        forwardTo: forwarded === undefined ? undefined : (forwardTo ?? ''),
        draft: /\bdraft\b/i.test(head) || undefined,
      };
    },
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
        const to = await recipientsOf(forwardTo, step, services);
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
      const to = await recipientsOf(addresses.join(', '), step, services);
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
