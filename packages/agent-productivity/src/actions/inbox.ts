import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { MORE } from '../requests/mail-cues.js';
import { mailFilter, pointedMail, readMailFilter, readPointedMail } from '../requests/mail-requests.js';
import { isOnlyPeriod } from '../requests/time-words.js';
import { tidied } from '../requests/words.js';
import type { ServicesOf } from '../sources/services.js';
import { clipped, counted, dayName, note, say } from '../wording.js';
import { follows } from './follows.js';
import { claimInbox, claimRead } from './mail-claims.js';
import { INBOX, READ_MAIL } from './mail-examples.js';
import {
  filterName,
  findMail,
  MailState,
  mailList,
  personName,
  queryOf,
  summary,
  summaryOf,
} from './mail-view.js';

const PAGE = 10;
const MAX_SHOWN = 20_000;

export const inboxAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'inbox',
    description: 'List or search received mail: the latest, the unread, or by sender, words and dates.',
    examples: INBOX,
    input: mailFilter.extend({ skip: z.int().nonnegative().optional() }),
    output: z.object({
      total: z.int(),
      heading: z.string(),
      mails: z.array(summary),
      hint: z.string().optional(),
    }),
    state: MailState,
    claim: claimInbox,
    async read(text, scope) {
      const earlier = follows(scope, 'inbox') ? scope.previous?.input : undefined;
      if (earlier && MORE.test(tidied(text)))
        return { ...mailFilter.parse(earlier), skip: Number(earlier.skip ?? 0) + PAGE };
      const filter = await readMailFilter(text.replace(/^(?:and|what about|how about|only) /i, ''), scope);
      return earlier && isOnlyPeriod(text)
        ? { ...mailFilter.parse(earlier), since: filter.since, until: filter.until }
        : filter;
    },
    async run(step) {
      const { input } = step;
      const services = servicesOf(step);
      const mailbox = await services.mailbox();
      const { total, mails } = await mailbox.search(queryOf(input, step), PAGE, input.skip);
      step.state.shown = { ids: mails.map(({ id }) => id) };
      const kind = input.unread ? 'unread message' : 'message';
      const heading =
        mails.length > 0
          ? `${counted(total, kind)}${filterName(input)}:`
          : `No ${input.skip ? 'more ' : ''}${kind}s${filterName(input)}.`;
      const isEmpty = total === 0 && !services.imap && (await mailbox.search({}, 0)).total === 0;
      const more = total > (input.skip ?? 0) + PAGE ? 'Say "more" for older ones.' : undefined;
      return {
        ...{ total, heading },
        mails: mails.map((mail) => summaryOf(mail, step.timeZone)),
        hint: isEmpty
          ? 'The mailbox is empty. Set BATON_IMAP_URL, or run "baton import productivity" on .eml or .mbox files.'
          : more,
      };
    },
    present: ({ heading, mails, hint }) => [
      mails.length > 0 ? mailList(heading, mails) : say(heading),
      ...(hint ? [note(hint)] : []),
    ],
  });

export const readMailAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'read-mail',
    description: 'Show the whole text of one received message.',
    examples: READ_MAIL,
    input: pointedMail.extend({ step: z.enum(['next', 'newest']).optional() }),
    output: summary
      .omit({ preview: true })
      .extend({ to: z.array(z.string()), text: z.string(), attachments: z.array(z.string()) }),
    state: MailState,
    claim: claimRead,
    read: async (text, scope) => ({
      ...(await readPointedMail(text, scope)),
      step: /\bnext\b/i.test(text)
        ? 'next'
        : /\b(?:latest|newest|recent|last(?! one))\b/i.test(text)
          ? 'newest'
          : undefined,
    }),
    async run(step) {
      const { step: which, ...pointed } = step.input;
      const { shown } = step.state;
      const position = which === 'next' ? shown.ids.indexOf(shown.opened ?? '') + 2 : pointed.position;
      const mail = await findMail(
        { ...pointed, position },
        which === 'newest' ? { ids: [] } : shown,
        step,
        servicesOf(step),
      );
      step.state.shown = { ...shown, opened: mail.id };
      const { preview: _, ...head } = summaryOf(mail, step.timeZone);
      return {
        ...head,
        to: [...mail.to, ...mail.cc].map(personName),
        text: clipped(mail.text, MAX_SHOWN),
        attachments: mail.attachments,
      };
    },
    present: ({ from, to, date, subject, text, attachments }) => [
      say(
        [
          `From: ${from}`,
          to.length > 0 && `To: ${to.join(', ')}`,
          date && `Date: ${dayName(date)}`,
          `Subject: ${subject}`,
        ]
          .filter(Boolean)
          .join('\n'),
      ),
      {
        type: 'text',
        text: text || '(no text)',
        buttons: [{ label: 'Reply', message: 'Reply to this email' }],
      },
      ...(attachments.length > 0 ? [note(`Attachments: ${attachments.join(', ')}`)] : []),
    ],
  });
