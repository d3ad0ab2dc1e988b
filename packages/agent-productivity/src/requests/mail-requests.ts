import { z } from 'zod';
import type { Clock } from '../clock.js';
import { capitalised, clipped, oneLine } from '../wording.js';
import { spelledOut } from './addresses.js';
import { readWhen } from './when.js';
import { POSITION, positionIn, tidied, topicOf, unquoted, unwrapped } from './words.js';

export const mailFilter = z.object({
  unread: z.boolean().optional(),
  from: z.string().optional().describe("Words of the sender's name or address"),
  about: z.string().optional().describe('Words that the message must hold'),
  since: z.iso.date().optional(),
  until: z.iso.date().optional().describe('The last day, included'),
});
export type MailFilter = z.output<typeof mailFilter>;

const MAIL_WORDS = `email mail message inbox mailbox gmail box new unread unopened recent recently latest last newest most received receive arrived arrive
  came come sent send emailed mailed wrote written write read open search yet anyone anybody someone something many waiting digest summary summarize
  summarise regarding mention mentioning containing contain subject title titled say said says one since lately refresh update pull display bring
  view fetch havent not no reply respond answer back mark them everything account folder whether just now right hear heard look through go aloud loud
  scan notify notification incoming past few contact got gotten called asking full whole important first next forward him her opened seen text`;

/** Which mail a request is about. */
export async function readMailFilter(text: string, clock: Clock): Promise<MailFilter> {
  const tidy = spelledOut(tidied(text));
  const { days, rest } = await readWhen(
    tidy.replace(/\b(?=(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?<!last )/i, 'last '),
    clock,
    'nearest',
  );
  const [head = '', ...topic] = rest.split(
    /\b(?:about|regarding|mentioning|containing|concerning|with (?:the )?subject)\b/i,
  );
  const sender =
    /\b(?:from|by) (.+)/i.exec(head) ??
    /^(?:did|has|have|(?:check|see|tell me) (?:if|whether)|what did) (?!i\b|you\b|there\b)(.+?) (?:e?mail|sen[dt]|writ|wrote|repl|respond|answer|g[eo]t|messag|say)/i.exec(
      head,
    ) ??
    /(\S+)'s (?:\w+ )?(?:e?mail|message)/i.exec(head.replace(/\b(?:what|there|where)'s/gi, ''));
  return {
    unread: /\b(?:unread|unopened|new|digest|haven'?t (?:read|seen|opened))\b/i.test(head) || undefined,
    from: sender ? topicOf(sender[1] ?? '', MAIL_WORDS) : undefined,
    about: topicOf(
      topic.length > 0 || sender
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

const BODY =
  /\s*(?:,?\s(?:and |to )?(?:saying(?: that)?|sayng|that says|which says|say(?: that)?|(?:tell|telling) (?:him|her|them)(?: that)?|(?:let|letting) (?:him|her|them) know(?: that)?|with (?:the |a )?(?:message|text|body)|(?:body|message)(?=:))\b[:,]?|\s(?:know )?that(?! (?:to|over|one|e?mail|message|list)\b|$)\b|(?<!subject|\d):(?=\s)|\s(?=(?:and |to )?ask(?:ing)? |whether |if (?:he|she|they) ))\s*/i;

/** Parts a request from the wording that it dictates, which is kept as it was typed. */
export function splitBody(text: string): { head: string; body?: string } {
  const request = unwrapped(text);
  const masked = request
    .slice(0, 2000)
    .replace(/"[^"]*"|“[^”]*”/g, (quote) => `"${'_'.repeat(quote.length - 2)}"`);
  const found = BODY.exec(masked) ?? /(?<!subject:?|about|titled) (?="_+"\.?$)/i.exec(masked);
  if (!found) return { head: request };
  const body = request
    .slice(found.index + found[0].length)
    .replace(
      /^(?:and |to )?ask(?:ing)? (?:him |her |them )?(if |whether |to |for |about |how |when |what |where )?|^(?=whether |if (?:he|she|they) )(if |whether )/i,
      (_, asked = '', bare = '') => {
        const how = asked || bare;
        const openings: Record<string, string> = { 'to ': 'Please ', 'for ': 'Could you send me ', '': '' };
        return openings[how.toLowerCase()] ?? `I would like to ask ${how}`;
      },
    );
  return { head: request.slice(0, found.index), body: unquoted(body) || undefined };
}

const SUBJECT = /,? (?:with (?:the |a )?)?(?:subject(?: line)?:?|titled) (.+)$|,? (?:about|regarding) (.+)$/i;
const WRITING =
  /^(?:(?:send|write|compose|draft|create|start|make|shoot|drop|prepare|forward|email|mail|message|contact|tell|let|ask|save)(?:\s+|$)(?:(?:out|off|up|an?|new|quick|short|the following)(?:\s+|$))*)+/i;

/** "Email Sam I am late": the wording follows the recipient with nothing to mark it. */
const UNMARKED =
  /^(?:e-?mail|mail|tell|message) (\S+@[^\s,]+(?=,? (?!and\b|\S+@|an? (?:e?mail|message|note)$))|(?!(?:it|them|this|that|me|to|my|the)\b)\p{L}+(?=,? (?:i|we|it|thanks|thank|hello|hi|happy|please|sorry|the \w+ (?:is|are|was|has))\b)),? (.+)$/isu;

export function readLetter(text: string): { to?: string; subject?: string; body?: string; draft?: boolean } {
  const { head, body } = splitBody(text);
  const [named = '', subject, about] = SUBJECT.exec(head) ?? [];
  const rest = spelledOut(tidied(head.slice(0, head.length - named.length)));
  const [, first, last] =
    /^(?:(?:send|email|mail) (.*?) )?to (?!.*\bto )(.+)$/i.exec(rest) ??
    /^()(?:.*?) to (.+)$/i.exec(rest) ??
    [];
  const [, address, afterAddress] = (!body && !named && UNMARKED.exec(head)) || [];
  const to = (address ?? last ?? rest.replace(WRITING, ''))
    .replace(
      /(?<!\S)(?:(?:by|via|in|as|with) )?(?:an? |this |the )?(?:new |quick |short )?(?:email|mail|message|note|draft|line)(?![^\s,])/gi,
      '',
    )
    .replace(/\s(?:wishing|thanking|inviting|informing|telling|today|tomorrow|now|right now)(?!\S).*/i, '')
    .replace(/^(?:(?:for|my|it|them|this|that)(?:\s+|$))+|[\s,]+$/gi, '')
    .trim();
  const quoted = /^"(.+)"$/.exec(first ?? '')?.[1];
  const [, trailing = body, lateSubject] = /^(.*?),? with (?:the )?subject:? (.+)$/is.exec(body ?? '') ?? [];
  return {
    to: to || undefined,
    subject:
      unquoted(subject ?? lateSubject ?? capitalised(about ?? '').replace(/[.?!]$/, '')).replace(
        /,? and$/,
        '',
      ) || undefined,
    body: (trailing && unquoted(trailing)) ?? quoted ?? afterAddress,
    draft: /(?<!\S)draft(?!\S)/i.test(rest) || undefined,
  };
}

/** The opening of a body, for a mail that was given no subject. */
export function subjectFor(body: string): string {
  const [line = ''] = body.trim().split(/\n|(?<=[a-z]{3}[.!?])\s/);
  const opening = oneLine(line).replace(/[.:]$/, '');
  return (
    capitalised(
      opening.length > 70
        ? clipped(
            opening.slice(0, 70).replace(/\s\S*$/, '  '),
            opening.slice(0, 70).lastIndexOf(' ') + 1 || 69,
          )
        : opening,
    ) || 'A message'
  );
}

/** A letter after a change such as "change the subject to …", or undefined if the text is no such change. */
export function changedLetter(
  text: string,
): { to?: string; subject?: string; body?: string; more?: string } | undefined {
  const said = unwrapped(text).replace(/^(?:(?:no|actually|wait|yes,? but)\b,? )+/i, '');
  const changes = [
    [
      'subject',
      /^(?:(?:change|set|make|use) (?:the )?subject(?: line)?(?: to| as)?|(?:the )?subject should be|subject):? (.+)$/is,
    ],
    [
      'body',
      /^(?:(?:change|set|make) the (?:body|text|message)(?: to| say)?|(?:make it|change it to|it should|instead) say|say|body):? (.+?)(?: instead)?$/is,
    ],
    ['to', /^(?:send it to|change the recipient to|make it|to):? (\S+@\S+?)(?: instead)?\.?$/i],
    ['more', /^(?:add that|add:|also say(?: that)?|append|add(?= ["“])) (.+)$/is],
  ] as const;
  return changes.flatMap(([field, pattern]) => {
    const value = pattern.exec(said)?.[1];
    return value ? [{ [field]: unquoted(value) }] : [];
  })[0];
}

export const pointedMail = mailFilter.extend({
  position: z.int().optional().describe('A row of the mail that was last listed, from 1'),
});

/** The one message that a request points at. */
export async function readPointedMail(text: string, clock: Clock): Promise<z.output<typeof pointedMail>> {
  const position = positionIn(tidied(text));
  return position ? { position } : readMailFilter(text, clock);
}
