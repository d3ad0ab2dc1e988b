import type { Clock } from '../clock.js';
import { splitBody } from './dictation.js';
import { type PointedMail, readPointedMail } from './mail-requests.js';
import { POSITION, tidied, unquoted, unwrapped } from './words.js';

/** Other ways to say "reply", each with its plain form. */
const PLAIN: readonly (readonly [RegExp, string])[] = [
  [/^(?:tell (?:him|her|them)|let (?:him|her|them) know|say)(?: that)?,? /i, 'reply saying '],
  [/^(?=ask (?:him|her|them) )/i, 'reply and '],
  [/^thank (?:him|her|them)\b/i, 'reply saying Thank you'],
  [/^(?:e?mail|message|write(?: to)?) (\S+) back\b/i, 'reply to $1'],
  [/^(?:accept|decline|agree|confirm)(?: it)?(?= and )/i, 'reply'],
  [/^fwd\b/i, 'forward'],
];
const REPLY = '(?:reply|respond|answer|write back|get back)';
/** The words that a message of one's own tends to open with. */
const OPENS_BODY =
  "(?:yes|yeah|no|ok|okay|sure|thanks|thank|sorry|sounds|great|see you|i|i'?ll|i'?m|we|we'?ll|that'?s)\\b";
const UNMARKED = [
  new RegExp(
    `^(${REPLY}(?: all)?(?: to (?:it|that|him|her|them|${POSITION}))?),? (?:with |(?=${OPENS_BODY}))(.+)$`,
    'is',
  ),
  new RegExp(`^(${REPLY} (?:to )?\\S+(?: \\S+)??)(?:,? with |, |,? (?=${OPENS_BODY}))(.+)$`, 'is'),
  /^((?:reply|respond|write back)),? (?!to\b|all\b|(?:the|this|that|my|it|him|her|them)\b|\S+'s)(.+)$/is,
  /^(.+?) with (["“].+|thanks.*|yes.*|no\b.*)$/is,
];

interface Reply extends PointedMail {
  body?: string | undefined;
  newest?: boolean | undefined;
  all?: boolean | undefined;
  forwardTo?: string | undefined;
  draft?: boolean | undefined;
}

function parted(text: string): { head: string; body?: string | undefined } {
  const plain = PLAIN.reduce((sofar, [other, form]) => sofar.replace(other, form), unwrapped(text));
  const marked = splitBody(plain);
  const [, head, body] = UNMARKED.map((shape) => shape.exec(plain)).find(Boolean) ?? [];
  // In "reply yes that works", the "that" is already part of the message.
  const isEarlier = head && body && plain.length - body.length < marked.head.length;
  return isEarlier ? { head, body: unquoted(body) } : marked;
}

/** Which message a request answers or forwards, and with what words. */
export async function readReply(text: string, clock: Clock): Promise<Reply> {
  const { head: typed, body } = parted(text);
  const head = tidied(typed);
  const [, forwarded, forwardTo] = /^forward\b(.*?)(?:(?: on)? to (.+))?$/i.exec(head) ?? [];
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
    ...(await readPointedMail(named.trim(), clock)),
    body,
    newest: /\b(?:latest|newest|recent|last(?! one))\b/i.test(head) || undefined,
    all: /\b(?:all|everyone)\b/i.test(head) || undefined,
    forwardTo: forwarded === undefined ? undefined : (forwardTo ?? ''),
    draft: /\bdraft\b/i.test(head) || undefined,
  };
}
