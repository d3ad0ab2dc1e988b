import { capitalised, clipped, oneLine } from '../wording.js';
import { spelledOut } from './addresses.js';
import { splitBody } from './dictation.js';
import { anyOf, tidied, unquoted, unwrapped } from './words.js';

const SUBJECT = /,? (?:with (?:the |a )?)?(?:subject(?: line)?:?|titled) (.+)$|,? (?:about|regarding) (.+)$/i;
const WRITING =
  /^(?:(?:send|write|compose|draft|create|start|make|shoot|drop|prepare|forward|email|mail|message|contact|tell|let|ask|save|text|ping|thank|fire)(?:\s+|$)(?:(?:out|off|up|an?|new|quick|short|the following)(?:\s+|$))*)+/i;

/** "Email Sam I am late": the wording follows the recipient with nothing to mark it. */
const UNMARKED = new RegExp(
  `^(?:e-?mail|mail|tell|message|text|ping|write to) (${anyOf(`\\S+@[^\\s,]+(?=,? (?!and\\b|\\S+@|an? (?:e?mail|message|note)$|about|with|sayi?ng|that|to |subject))
    |(?!(?:it|them|this|that|me|to|the)\\b)(?:my )?\\p{L}+(?: (?!and\\b|saying|say|that)\\p{L}+)??(?=,? (?:i|i'?m|i'?ll|i'?ve|we|we'?re|we'?ll|it|it'?s|yes|no|thanks|thank you|hello|hi|happy|merry|please|sorry|see you|can you|are you|the \\w+ (?:is|are|was|has|will))\\b)`)}),? (.+)$`,
  'isu',
);
/** Nothing but a message can follow the name in "tell Sam…". */
const TOLD = /^(?:tell|text) (?!me\b)((?:my )?\S+?),? (?!and\b|by\b|about\b|via\b)(.+)$/is;

function parted(text: string): { head: string; body?: string | undefined } {
  const marked = splitBody(text);
  const request = unwrapped(text);
  const [, to, body] = UNMARKED.exec(request) ?? (marked.body ? undefined : TOLD.exec(request)) ?? [];
  // In "tell Sam I think that it is fine", the "that" is already part of the message.
  const isEarlier = to && body && request.length - body.length < marked.head.length;
  return isEarlier && !/\s(?:and|to|saying|about|with|say|tell|her|him|them)\b/i.test(to)
    ? { head: `email ${to}`, body }
    : marked;
}

export function readLetter(text: string): { to?: string; subject?: string; body?: string; draft?: boolean } {
  const { head, body } = parted(text);
  const [named = '', subject, about] = SUBJECT.exec(head) ?? [];
  const rest = spelledOut(tidied(head.slice(0, head.length - named.length)));
  const [, first, last] =
    /^(?:(?:send|email|mail) (.*?) )?to (?!.*\bto )(.+)$/i.exec(rest) ??
    /^()(?:.*?) to (.+)$/i.exec(rest) ??
    [];
  const to = (last ?? rest.replace(WRITING, ''))
    .replace(
      /(?<!\S)(?:(?:by|via|in|as|with) )?(?:an? |this |the )?(?:new |quick |short )?(?:email|mail|message|note|draft|line)(?![^\s,])/gi,
      '',
    )
    .replace(/\s(?:my|the|our) (?:\S+ )?list$/i, '')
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
    body: (trailing && unquoted(trailing)) ?? quoted,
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
