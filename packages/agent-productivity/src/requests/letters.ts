import { capitalised, clipped, oneLine } from '../wording.js';
import { spelledOut } from './addresses.js';
import { anyOf, tidied, unquoted, unwrapped } from './words.js';

const THEM = '(?:him|her|them)';
const BODY = new RegExp(
  `\\s*${anyOf(`,?\\s(?:and |to |for )?(?:just )?(?:sayi?ng|that says|which says|say|tell(?:ing)? ${THEM}|let(?:ting)? ${THEM} know|with (?:the |a )?(?:message|text|body)|(?:body|message)(?=:))\\b(?: that(?! (?:is|was|works|sounds|would)\\b|'))?[:,]?
    |(?<=^let .{1,60})\\sknow\\b(?: that\\b(?!'))?[:,]?|\\sthat(?! (?:to|over|one|e?mail|message|list|and)\\b|$|')\\b|(?<!subject|\\d):(?=\\s)|\\s[-–]\\s
    |,?\\s(?=(?:and |to )?(?:ask|thank|wish)(?:ing)? (?!you\\b)|whether |if (?:he|she|they)\\b)|(?<=^(?:ask|tell) (?:my )?\\S+)\\s(?=if |to |when |what |where |how )|(?<=^(?:ask|thank) \\S+)\\s(?=for )`)}\\s*`,
  'i',
);
const AUXILIARIES: Readonly<Record<string, string>> = {
  is: 'are',
  "'s": 'are',
  has: 'have',
  was: 'were',
  "'d": 'would',
  "'ll": 'will',
  "'re": 'are',
};

/** Reported speech, and how it is put to the person themselves. The first that fits is used. */
const DIRECT: readonly (readonly [RegExp, (...groups: string[]) => string])[] = [
  [
    /^(?:if|whether) (?:he|she|they) ?(can|could|will|would|is|are|has|have|was|were|'s|'d|'ll|'re) (.+?)[.?]*$/is,
    (verb, rest) => `${capitalised(AUXILIARIES[verb] ?? verb)} you ${rest}?`,
  ],
  [
    /^(?:if|whether) (?:he|she|they) (want|need|know|like)s? (.+?)[.?]*$/is,
    (verb, rest) => `Do you ${verb} ${rest}?`,
  ],
  [/^((?:if|whether|about|how|when|what|where) .+)$/is, (rest) => `I would like to ask ${rest}`],
  [/^to (.+)$/is, (rest) => `Please ${rest}`],
  [/^for (.+?)[.?]*$/is, (rest) => `Could you send me ${rest}?`],
];

function direct(body: string, head: string): string {
  const [lead = '', verb = /^(?:ask|tell|thank)\b/i.exec(head)?.[0] ?? ''] =
    new RegExp(`^(?:and |to )?(ask|thank|wish)(?:ing)? (?!you\\b)(?:${THEM}(?: |$))?`, 'i').exec(body) ?? [];
  const rest = body.slice(lead.length);
  if (/^thank/i.test(verb)) return `Thank you ${rest}`.trim();
  if (/^wish/i.test(verb)) return `I wish you ${rest}`;
  const isReported =
    /^ask/i.test(verb) || /^(?:whether |if (?:he|she|they)\b)/i.test(rest) || (verb && /^to /i.test(rest));
  const [shape, put] = (isReported && DIRECT.find(([pattern]) => pattern.test(rest))) || [];
  return shape && put ? put(...(shape.exec(rest) ?? []).slice(1)) : rest;
}

/** Parts a request from the wording that it dictates, which is kept as it was typed. */
export function splitBody(text: string): { head: string; body?: string } {
  const request = unwrapped(text);
  const masked = request
    .slice(0, 2000)
    .replace(/"[^"]*"|“[^”]*”/g, (quote) => `"${'_'.repeat(quote.length - 2)}"`);
  const found = BODY.exec(masked) ?? /(?<!subject:?|about|titled) (?="_+"\.?$)/i.exec(masked);
  if (!found) return { head: request };
  const head = request.slice(0, found.index);
  return { head, body: unquoted(direct(request.slice(found.index + found[0].length), head)) || undefined };
}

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

/** A letter after a change such as "change the subject to …", or undefined if the text is no such change. */
export function changedLetter(
  text: string,
): { to?: string; subject?: string; body?: string; more?: string } | undefined {
  const said = unwrapped(text.replace(/^also,? /i, 'and ')).replace(
    /^(?:(?:no|actually|wait|hmm|just|yes,? but)\b,? )+/i,
    '',
  );
  const changes = [
    [
      'subject',
      /^(?:(?:change|set|make|use) (?:the )?subject(?: line)?(?: to| as)?|(?:the )?subject should be|subject):? (.+)$/is,
    ],
    [
      'body',
      /^(?:(?:change|set|make) the (?:body|text|message)(?: to| say)?|(?:make it|change it to|it should|instead|rather) say|say|tell (?:him|her|them)(?: that)?|change it to(?! \S+@)|body):? (.+?)(?: instead)?$/is,
    ],
    ['to', /^(?:send it to|change the recipient to|make it|to):? (\S+@\S+?)(?: instead)?\.?$/i],
    [
      'more',
      /^(?:and )?(?:add that|add:|(?:also|and) (?:say|mention|tell (?:him|her|them))(?: that)?|mention(?: that)?|append|add(?= ["“]| (?:i|thanks|thank you|see you|love)\b)|ps:?) (.+)$/is,
    ],
  ] as const;
  return changes.flatMap(([field, pattern]) => {
    const value = pattern.exec(said)?.[1];
    return value ? [{ [field]: unquoted(value) }] : [];
  })[0];
}
