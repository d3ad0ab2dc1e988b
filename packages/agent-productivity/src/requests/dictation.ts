import { capitalised } from '../wording.js';
import { anyOf, unquoted, unwrapped } from './words.js';

const THEM = '(?:him|her|them)';
const BODY = new RegExp(
  `(?<!\\s)\\s*${anyOf(`,?\\s(?:and |to |for |with (?:an?|the) (?:note|message) )?(?:just )?(?:sayi?ng|that says|which says|say|tell(?:ing)? ${THEM}|let(?:ting)? ${THEM} know|with (?:the |a )?(?:message|text|body)|(?:body|message)(?=:))\\b(?: that(?! (?:is|was|works|sounds|would)\\b|'))?[:,]?
    |(?<=^let .{1,60})\\sknow\\b(?: that\\b(?!'))?[:,]?|\\sthat(?! (?:to|over|one|e?mail|message|list|and)\\b|$|')\\b|(?<!subject|\\d):(?=\\s)|\\s[-–]\\s|(?<=\\ban? (?:\\w+ )?(?:note|line|message|e?mail)),\\s(?!sayi?ng|and |to |ask|tell|let|subject|with )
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
  [
    /^(?:if|whether) (i|we) (can|could|should|may) (.+?)[.?]*$/is,
    (who, verb, rest) => `${capitalised(verb)} ${who} ${rest}?`,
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
