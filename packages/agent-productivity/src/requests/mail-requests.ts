import { z } from 'zod';
import type { Clock } from '../clock.js';
import { spelledOut } from './addresses.js';
import { readWhen } from './when.js';
import { POSITION, positionIn, tidied, topicOf } from './words.js';

export const mailFilter = z.object({
  unread: z.boolean().optional(),
  from: z.string().optional().describe("Words of the sender's name or address"),
  about: z.string().optional().describe('Words that the message must hold'),
  since: z.iso.date().optional(),
  until: z.iso.date().optional().describe('The last day, included'),
});
export type MailFilter = z.output<typeof mailFilter>;

const MAIL_WORDS = `mr mrs ms miss dr prof email mail message inbox mailbox gmail box new unread unopened recent recently latest last newest most received receive arrived arrive
  came come sent send emailed mailed wrote written write read open search yet anyone anybody someone something many waiting digest summary summarize
  summarise regarding mention mentioning containing contain subject title titled say said says one since lately refresh update pull display bring
  view fetch havent not no reply respond answer back mark them everything account folder whether just now right hear heard look through go aloud loud
  scan notify notification incoming past few contact got gotten called asking full whole important first next forward him her opened seen text
  post letter his their he she they us ever again else wanted ask asked needed told word news touch been waiting got had thing stuff urgent overnight coming arriving
  due delivered somewhere there dig sure think ago while still person people much gone unanswered missed miss catch summarize quick top`;

/** Which mail a request is about. */
export async function readMailFilter(text: string, clock: Clock): Promise<MailFilter> {
  const tidy = spelledOut(tidied(text));
  const { days, rest } = await readWhen(
    tidy.replace(/\b(?=(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?<!last )/i, 'last '),
    clock,
    'past',
  );
  const [head = '', ...topic] = rest.split(
    /\b(?:about|re|regarding|mentioning|containing|concerning|with (?:the )?subject)\b/i,
  );
  const sender =
    /\b(?:from|by) (.+)/i.exec(head) ??
    /(\S+)'s (?:\w+ )?(?:e?mail|message|one)|(?<=^(?:read|open|show|what does)(?: me)? )(\S+)'s/i.exec(
      head.replace(/\b(?:what|there|where|who)'s/gi, ''),
    ) ??
    /(?:^(?:did|has|have)|\b(?:if|whether|what(?:'s| has| was| is)?|did|does|e?mail|message)) (?!(?:i|you|there|did|does|has|have|is|was)\b)(.+?) (?:e?mail(?!s)|sen[dt]|writ|wrote|repl|respond|answer|g[eo]t|messag|sa[yi]|think|want|ask|need|tell|been)/i.exec(
      head,
    );
  const from = sender && topicOf(sender[1] ?? sender[2] ?? '', MAIL_WORDS);
  return {
    unread:
      /\b(?:unread|unopened|new|digest|(?:haven'?t|not)(?: yet| i)? (?:read|seen|opened)|missed)\b/i.test(
        head,
      ) || undefined,
    from: from ?? undefined,
    about: topicOf(
      topic.length > 0 || from
        ? topic.join(' ')
        : head
            .replace(new RegExp(`\\b${POSITION}\\b`, 'i'), '')
            .replace(/\b(?:\d\d?|two|three|five|ten)\b/gi, ''),
      MAIL_WORDS,
    ),
    since: days?.[0],
    until: /\bsince\b/i.test(tidy) ? undefined : days?.[1],
  };
}

export const pointedMail = mailFilter.extend({
  position: z.int().optional().describe('A row of the mail that was last listed, from 1'),
});

export type PointedMail = z.output<typeof pointedMail>;

/** The one message that a request points at. */
export async function readPointedMail(text: string, clock: Clock): Promise<PointedMail> {
  const position = positionIn(tidied(text));
  return position ? { position } : readMailFilter(text, clock);
}
