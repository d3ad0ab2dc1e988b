import { type Action, confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { z } from 'zod';
import { pointedMail, readPointedMail } from '../requests/mail-requests.js';
import type { ServicesOf } from '../sources/services.js';
import { counted, say } from '../wording.js';
import { findMail, MailState, queryOf } from './mail-view.js';
import { settleFirst } from './settle-first.js';

const MAX_MARKED = 200;
const approval = defineRequest({ name: 'mark-read', kind: 'confirmation', schema: z.object({}) });
const mark = defineEffect({ name: 'mark-read', schema: z.null() });
const marking = pointedMail.extend({ one: z.boolean().optional().describe('Only the message that is open') });

export const markReadAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'mark-read',
    description: 'Mark mail as read.',
    examples: [
      'Mark all my emails as read',
      'mark it as read',
      'mark the mail from Dana read',
      'set every unread message to seen',
      'mark the second email as read',
    ],
    input: marking,
    output: z.object({ marked: z.int() }),
    state: MailState,
    requests: [approval],
    effects: [mark],
    graph: settleFirst<typeof MailState, z.output<typeof marking>>(MailState, async (state, step) => {
      const { one, ...pointed } = step.input;
      const services = servicesOf(step);
      const mails =
        one || pointed.position
          ? [await findMail(pointed, state.shown, step, services)]
          : (await (await services.mailbox()).search({ ...queryOf(pointed, step), unread: true }, MAX_MARKED))
              .mails;
      state.chosen = mails.map((mail) => ({ ...mail, text: '' }));
    }),
    claim: (text) => (/^mark .{0,80}\b(?:read|seen)\W*$/i.test(text) ? 0.95 : 0),
    read: async (text, scope) => ({
      ...(await readPointedMail(text.replace(/\b(?:set|every|seen)\b/gi, ''), scope)),
      one: /\b(?:it|this|that)\b/i.test(text) || undefined,
    }),
    async run(step) {
      await step.invoke();
      const { chosen } = step.state;
      if (chosen.length === 0) decline('No such mail is unread.');
      const what =
        chosen.length === 1
          ? `"${chosen[0]?.subject}"`
          : `${chosen.length === MAX_MARKED ? 'the newest ' : ''}${chosen.length} messages`;
      if (!(await confirm(approval, { question: `Mark ${what} as read?`, args: {} })))
        decline('All right, I marked nothing.');
      await effect(mark, {
        description: `mark ${what} as read`,
        run: async () =>
          (await servicesOf(step).mailbox()).markRead(chosen.map(({ id }) => id)).then(() => null),
        check: async () => 'absent',
      });
      return { marked: chosen.length };
    },
    present: ({ marked }) => [say(`Marked ${counted(marked, 'message')} as read.`)],
  });
