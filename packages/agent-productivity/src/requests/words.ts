import { senseOf } from './vocabulary.js';

/** In lower case and without accents. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const wordsOf = (text: string): string[] =>
  folded(text)
    .replace(/['’]s\b|['’]/g, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

export const singular = (word: string): string =>
  word.replace(/ies$/, 'y').replace(/(?<=ch|sh|x|ss|to)es$|(?<=..[^s])s$/, '');

/** Whether two longer words are one slip apart: a letter added, dropped, changed or swapped with its neighbour. */
export function isNear(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 4 || Math.max(a.length, b.length) < 5 || a[0] !== b[0]) return a === b;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rest = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}

/** The items whose text has the most of the words asked for. With `all`, only those that have every one. */
export function bestMatches<T>(
  items: readonly T[],
  asked: string,
  textOf: (item: T) => string,
  all = false,
): T[] {
  const wanted = wordsOf(asked).map(singular);
  const scores = items.map((item) => {
    const own = wordsOf(textOf(item)).map(singular);
    const fits = (word: string): number =>
      own.includes(word)
        ? 1
        : own.some(
              (part) =>
                isNear(word, part) ||
                senseOf(word) === senseOf(part) ||
                (word.length > 3 && part.startsWith(word)) ||
                own.join('').includes(word.length > 5 ? word : '\0'),
            )
          ? 0.99
          : 0;
    return wanted.reduce((sum, word) => sum + fits(word), 0);
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > (all ? wanted.length - 1 : 0) && best > 0 ? items.filter((_, at) => scores[at] === best) : [];
}

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:tom+or+ow|tom+oro|tomorow|tmrw?|2morrow)(?=s?\b)/gi, 'tomorrow'],
  [/\btonite\b/gi, 'tonight'],
  [/\b(?:toady|todya)\b/gi, 'today'],
  [/\b(?:nxt|nexy)\b/gi, 'next'],
  [/\b(?:wk|wek|weeek)\b/gi, 'week'],
  [/\b(?:lsit|lst)\b/gi, 'list'],
  [/\bcal[ae]nd[ae]r(?=s?\b)/gi, 'calendar'],
  [/\be[ -]mail/gi, 'email'],
  [/\b(re)?s[ch]{1,2}ed(?:ual|uel|ul)\b/gi, '$1schedule'],
  [/\b(?:arvo|aftenoon)\b/gi, 'afternoon'],
  [/\bhair (?:cut|done)\b/gi, 'haircut'],
  [/\bwhat'?ve\b/gi, 'what have'],
  [/\bad{1,2}res{1,2}\b/gi, 'address'],
  [/\btues\b/gi, 'tuesday'],
  [/\bweds\b/gi, 'wednesday'],
  [/\bthurs?\b/gi, 'thursday'],
  [/\bwens?day\b/gi, 'wednesday'],
];
const VOCABULARY =
  'calendar schedule appointment meeting reminder tomorrow yesterday tuesday wednesday thursday friday saturday january february september october november december afternoon morning shopping grocery groceries unread delete cancel email emails'.split(
    ' ',
  );
const REAL_WORDS =
  /^(?:cancer|melting|mourning|moaning|shipping|chopping|stopping|shoppings|unreal|remainder|frida|mooring|grocer|grocers)$/;

/** One of these phrases, which may run over several lines, as part of a pattern. */
export const anyOf = (phrases: string): string => `(?:${phrases.replace(/\n\s*/g, '')})`;

const LEAD = new RegExp(
  `^(?:${anyOf(`hey|hiya|hello|hi|yo|ok|okay|so|oh|baton|please|pls|kindly|just|also|now|actually|oops|wait|sorry|no(?=,)|great|good(?=,)|go ahead and|(?:can|could|would|will) (?:you|u)
    |(?:can|could|shall) (?:we|i)(?= (?:move|push|do|make|change|cancel|reschedule|add|put|book|schedule|see|shift|remove|send))
    |(?:i|we)(?: want| need| have| would like|'?d like)(?: you)? to|(?:need|have|want) to|let'?s|let me(?= see| hear)|help me|remind me(?: again)?(?=,? (?:wh(?!en i (?:get|arrive|leave))|how))`)}\\b[ ,]+)+`,
  'i',
);

/** Whether a tidied text asks something, and so orders nothing. */
export const isQuestion = (said: string): boolean =>
  /^(?:and |but )?(?:(?:what|when|where|who|how)(?:'?s)?|which|why|is|are|am|was|were|does|did (?:i|we|you|he|she|they|.{1,60} (?:come|arrive|reply|email|send|say))|has|any\w*|(?:do|have|can|could|should|will|may|must) (?:i|we|you|they))\b/i.test(
    said,
  );

export const unwrapped = (text: string): string => text.trim().replace(LEAD, '');

/** A request without its courtesies, and with slips in this agent's own words corrected. Quotes are left alone. */
export function tidied(text: string): string {
  const corrected = (part: string): string =>
    SPELLINGS.reduce((sofar, [slip, word]) => sofar.replace(slip, word), part).replace(
      /(?<![\w@.])[a-z]{5,}(?![\w@]|\.\w)/gi,
      (word) => {
        const lower = word.toLowerCase();
        if (REAL_WORDS.test(lower) || VOCABULARY.some((known) => lower.startsWith(known))) return word;
        return VOCABULARY.find((known) => isNear(lower, known)) ?? word;
      },
    );
  return unwrapped(text.slice(0, 2000).replace(/\s+/g, ' ').replace(/’/g, "'").replace(/[“”]/g, '"'))
    .replace(/[ ,]+(?:please|thanks|thank you|for me)[.?! ]*$|(?<!\b[ap]\.m)[.?! ]+$/gi, '')
    .split(/("[^"]*")/)
    .map((part, at) => (at % 2 ? part : corrected(part)))
    .join('');
}

const LIGHT =
  'a an the i im ive id me my mine we our you your it its this that these those there is are was were be been am do does did have has had got get will would can could should to of in on at for from with by about and or if so as any anything some all up out what whats when whens where who which how show tell give list check see know let find look please need want going';

/** The words that are left of a request without the light ones and those in `own`. */
export function topicOf(text: string, own: string): string | undefined {
  const dropped = new Set(`${LIGHT} ${own}`.split(/\s+/));
  const words = text.replace(/'s\b|'/g, '').match(/[\p{L}\p{M}\p{N}]+(?:[@.-][\p{L}\p{N}]+)*/gu) ?? [];
  return (
    words
      .filter((word) => ![word.toLowerCase(), singular(word.toLowerCase())].some((form) => dropped.has(form)))
      .join(' ') || undefined
  );
}

export const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
export const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
export const POSITION = `(?:the )?(?:(?:${ORDINALS.join('|')}|\\d\\d?(?:st|nd|rd|th))(?: (?:one|email|mail|message|item|task|event|meeting))?|last one|(?:number |no\\.? ?|#|(?:email|mail|message|item|task) )(?:\\d\\d?|${NUMBERS.join('|')}))`;

/** The row that a text points at, from 1, or -1 for the last. */
export function positionIn(text: string): number | undefined {
  const found = new RegExp(`(?:^|\\s)(${POSITION})\\b|^(?:\\w+ (?:to )?)?(\\d\\d?)$`, 'i').exec(text);
  const words = wordsOf(found?.[1] ?? found?.[2] ?? '');
  if (words.includes('last')) return -1;
  const places = words.map(
    (word) => Number.parseInt(word, 10) || ORDINALS.indexOf(word) + 1 || NUMBERS.indexOf(word) + 1,
  );
  return places.find((place) => place > 0);
}

export const atPosition = <T>(items: readonly T[], position: number): T | undefined =>
  items.at(position > 0 ? position - 1 : -1);
export const unquoted = (text: string): string => text.trim().replace(/^["“']([^"“”]*)["”']$/s, '$1');
