import { isPlainSum, type Sum } from '../local/calculate.js';

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SCALES: Readonly<Record<string, number>> = { thousand: 1e3, million: 1e6, billion: 1e9 };
const NUMBER_WORD = `(?:${[...SMALL, ...TENS, 'hundred', ...Object.keys(SCALES)].join('|')})\\b`;
const SPOKEN_NUMBER = new RegExp(
  `\\b(?:\\d+(?:\\.\\d+)? (?=hundred|thousand|[mb]illion))?${NUMBER_WORD}(?:(?:[ -]|(?<=hundred) and )${NUMBER_WORD})*`,
  'g',
);

/** Spoken arithmetic into symbols, in order. */
const REWRITES: readonly (readonly [RegExp, string | ((...found: string[]) => string)])[] = [
  [
    /^(?:(?:please|can you|could you|tell me|what is|what['’]?s|what does|how (?:much|far|long|hot|cold|heavy|tall|warm|fast) is|calculate|compute|work out|solve|convert|the answer to|the result of|the) )+/,
    '',
  ],
  [/(?: equals?| make| is what| please)?[ ?=.]*$/, ''],
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/(?<=\d) point (?=\d)/g, '.'],
  [/[$£€](?=[\d.]+(?![\d.]* (?:to|in|into) ))/g, ''],
  [
    /^(?:(\d+) )?(\d)\/(\d) (?:of an? )?(?=[a-z]+ (?:to|in|into) )/,
    (_, whole = '0', part, of) => `${Number(whole) + Number(part) / Number(of)} `,
  ],
  [
    /^(?:average|mean) of ([\d., and]+)$/,
    (_, list = '') =>
      `(${list.match(/\d+(?:\.\d+)?/g)?.join(' + ')}) / ${list.match(/\d+(?:\.\d+)?/g)?.length}`,
  ],
  [/\bhalf an? /, '0.5 '],
  [/(\d+) and a half /, '$1.5 '],
  [
    /(\d+) ?(?:foot|feet|ft|')(?: and)? ?(\d+)(?: ?(?:inches|inch|in(?= (?:in|to) )|"))?(?!\d)/,
    (_, feet, inches) => `${12 * Number(feet) + Number(inches)} inches`,
  ],
  [/^(\d+)k (?=(?:in|to) miles)/, '$1 km '],
  [/^(?:add|sum of) (\S+) (?:and|to) /, '$1 + '],
  [/^subtract (\S+) from (\S+)$/, '$2 - $1'],
  [/^(?:multiply|product of) (\S+) (?:by|and) /, '$1 * '],
  [
    /^(?:split |divide )?([\d.]+) (?:(?:split|divided|shared) )?(?:(\d+) ways|(?:between|among|by) (\d+)(?: people| of us)?)$/,
    '$1 / $2$3',
  ],
  [/^divide (\S+) by /, '$1 / '],
  [/(?:the )?square root of (-?[\d.]+)/g, 'sqrt($1)'],
  [
    /^(?:an? )?([\d.]+) ?(?:%|per ?cent) (?:tip|tax|vat|interest) (?:on|of|for) (?:an? )?([\d.]+)(?: bill)?$/,
    '$1 / 100 * $2',
  ],
  [/^([\d.]+) ?(?:%|per ?cent) off(?: of)? ([\d.]+)$/, '$2 * (1 - $1 / 100)'],
  [/^([\d.]+) (?:plus|\+) ([\d.]+) ?(?:%|per ?cent)(?: tip| tax| vat)?$/, '$1 * (1 + $2 / 100)'],
  [/^([\d.]+) (?:minus|less|-) ([\d.]+) ?(?:%|per ?cent)$/, '$1 * (1 - $2 / 100)'],
  [/^(?:what )?percent(?:age)? is ([\d.]+) (?:out )?of ([\d.]+)$/, '$1 / $2 * 100'],
  [/^([\d.]+) (?:out of|of|over) ([\d.]+) (?:as an?|in) percent(?:age)?$/, '$1 / $2 * 100'],
  [/^what percent(?:age)? of ([\d.]+) is ([\d.]+)$/, '$2 / $1 * 100'],
  [/ ?(?:%|per ?cent) of /g, ' / 100 * '],
  [/\ba (?=third|quarter|fifth|tenth)/g, '1 '],
  [/\b(\d+) thirds? of /g, '$1 / 3 * '],
  [/\b(\d+) quarters? of /g, '$1 / 4 * '],
  [/\b(\d+) fifths? of /g, '$1 / 5 * '],
  [/\b(\d+) tenths? of /g, '$1 / 10 * '],
  [/\bhalf (?:of |(?=\d))/g, '0.5 * '],
  [/\b(?:double|twice) (?=\d)/g, '2 * '],
  [/ squared\b/g, '^2'],
  [/ cubed\b/g, '^3'],
  [/ to the power of /g, '^'],
  [/\bplus\b/g, '+'],
  [/\b(?:minus|take away|negative)\b/g, '-'],
  [/\b(?:times|multiplied by)\b|×|(?<=\d ?)x(?= ?\d)/g, '*'],
  [/\b(?:divided by|over)\b|÷/g, '/'],
];

function spokenValue(words: string): string {
  let [total, group] = [0, 0];
  for (const word of words.split(/[ -]/).filter((part) => part !== 'and')) {
    const scale = SCALES[word];
    if (scale) [total, group] = [total + (group || 1) * scale, 0];
    else if (word === 'hundred') group = (group || 1) * 100;
    else
      group += TENS.includes(word)
        ? 20 + 10 * TENS.indexOf(word)
        : SMALL.includes(word)
          ? SMALL.indexOf(word)
          : Number(word);
  }
  return String(total + group);
}

/** The sum or conversion that a message asks for, if that is all that it asks. */
export function readSum(message: string): Sum | undefined {
  if (message.length > 200) return undefined;
  const spoken = message.toLowerCase().replace(/\s+/g, ' ').trim().replace(SPOKEN_NUMBER, spokenValue);
  const text = REWRITES.reduce((sofar, [words, symbols]) => sofar.replace(words, symbols as string), spoken);
  const isArithmetic = /^(?:[\d.+\-*/^() ]|sqrt\()+$/.test(text) && /[\d)] ?[-+*/^] ?[-(\ds]|sqrt/.test(text);
  if (isArithmetic && !/^\d{4}-\d\d-\d\d$/.test(text)) return { expression: text };
  const found =
    /^(?<amount>(?:- ?)?[\d.]+|an?) ?(?<from>[a-z°/ ]+?) (?:to|in|into|as|(?:is|are|equals|=) (?:how many|how much in|what in)) (?<to>[a-z°/ ]+)$/.exec(
      text,
    ) ??
    /^how many (?<to>[a-z°/ ]+?) (?:are there in|are in|is in|in|is|are|make) (?<amount>(?:- ?)?[\d.]+|an?\b) ?(?<from>[a-z°/ ]+)$/.exec(
      text,
    );
  const { amount, from, to } = found?.groups ?? {};
  return amount && from && to
    ? { amount: /^a/.test(amount) ? 1 : Number(amount.replace(' ', '')), from, to }
    : undefined;
}

/** The last conversion with another amount or unit, as "and 85?" or "and in feet?" asks. */
export function changedSum(message: string, last: string): string | undefined {
  const sum = readSum(last);
  const said = message
    .toLowerCase()
    .replace(SPOKEN_NUMBER, spokenValue)
    .replace(/[ ?.]+$/, '');
  const [, amount, from, to] =
    /^(?:and |(?:what|how) about )+(?:(-?[\d.]+) ?([a-z°]+)?|(?:in|to) ([a-z°]+))$/.exec(said) ?? [];
  if (!sum || !(amount || to)) return undefined;
  if ('expression' in sum) return amount && !from ? sum.expression.replace(/[\d.]+$/, amount) : undefined;
  const changed = `${amount ?? sum.amount} ${from ?? sum.from} to ${to ?? sum.to}`;
  return isPlainSum(readSum(changed)) ? changed : undefined;
}
