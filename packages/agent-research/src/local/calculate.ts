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
const REWRITES: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:(?:please|can you|could you|tell me|what is|what['’]?s|what does|how much is|calculate|compute|work out|solve|convert|the answer to|the result of|the) )+/,
    '',
  ],
  [/(?: equals?| make| is what| please)?[ ?=.]*$/, ''],
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/(?<=\d) point (?=\d)/g, '.'],
  [/^(?:add|sum of) (\S+) (?:and|to) /, '$1 + '],
  [/^subtract (\S+) from (\S+)$/, '$2 - $1'],
  [/^(?:multiply|product of) (\S+) (?:by|and) /, '$1 * '],
  [
    /^(?:split |divide )?[$£€]?([\d.]+) (?:(?:split|divided|shared) )?(?:(\d+) ways|(?:between|among) (\d+)(?: people)?)$/,
    '$1 / $2$3',
  ],
  [/^divide (\S+) by /, '$1 / '],
  [/(?:the )?square root of (-?[\d.]+)/g, 'sqrt($1)'],
  [/ ?(?:%|per ?cent) of /g, ' / 100 * '],
  [/\bhalf of /g, '0.5 * '],
  [/ squared\b/g, '^2'],
  [/ cubed\b/g, '^3'],
  [/ to the power of /g, '^'],
  [/\bplus\b/g, '+'],
  [/\b(?:minus|take away|negative)\b/g, '-'],
  [/\b(?:times|multiplied by)\b|×|(?<=\d ?)x(?= ?\d)/g, '*'],
  [/\b(?:divided by|over)\b|÷/g, '/'],
];

/** Everyday names for units that mathjs spells otherwise. */
const UNITS: readonly (readonly [RegExp, string])[] = [
  [/^(?:degrees? |°)?(?:c|cel[sc]ius|centigrade)$/, 'degC'],
  [/^(?:degrees? |°)?(?:f|fah?renh(?:ei|ie)t)$/, 'degF'],
  [/metre/, 'meter'],
  [/^pounds?$/, 'lb'],
  [/^kilos?$/, 'kg'],
  [/^stones$/, 'stone'],
  [/^(?:fluid ounces?|fl oz)$/, 'floz'],
  [/^(?:mph|miles per hour)$/, 'mi/h'],
  [/^(?:kph|kmh|kilometers per hour)$/, 'km/h'],
  [/^tbsp$/, 'tablespoon'],
  [/^tsp$/, 'teaspoon'],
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

function unitOf(name: string): string {
  // In lower case "mb" would be a millibit.
  if (/^[kmgt]b$/.test(name)) return name === 'kb' ? 'kB' : name.toUpperCase();
  return UNITS.reduce((unit, [spoken, symbol]) => unit.replace(spoken, symbol), name);
}

/** A sum in symbols, or a quantity to convert. Nothing else is ever handed to the evaluator. */
export type Sum = { expression: string } | { amount: number; from: string; to: string };

/** The sum or conversion that a message asks for, if that is all that it asks. */
export function readSum(message: string): Sum | undefined {
  if (message.length > 200) return undefined;
  const spoken = message.toLowerCase().replace(/\s+/g, ' ').trim().replace(SPOKEN_NUMBER, spokenValue);
  const text = REWRITES.reduce((sofar, [words, symbols]) => sofar.replace(words, symbols), spoken);
  const isArithmetic = /^(?:[\d.+\-*/^() ]|sqrt\()+$/.test(text) && /[\d)] ?[-+*/^] ?[-(\ds]|sqrt/.test(text);
  if (isArithmetic && !/^\d{4}-\d\d-\d\d$/.test(text)) return { expression: text };
  const found =
    /^(?<amount>(?:- ?)?[\d.]+|an?) ?(?<from>[a-z°/ ]+?) (?:to|in|into) (?<to>[a-z°/ ]+)$/.exec(text) ??
    /^how many (?<to>[a-z°/ ]+?) (?:are there in|are in|is in|in|is|are|make) (?<amount>(?:- ?)?[\d.]+|an?\b) ?(?<from>[a-z°/ ]+)$/.exec(
      text,
    );
  const { amount, from, to } = found?.groups ?? {};
  return amount && from && to
    ? { amount: /^a/.test(amount) ? 1 : Number(amount.replace(' ', '')), from, to }
    : undefined;
}

const EVERYDAY_UNIT =
  /^(?:deg[CF]|(?:kilo|centi|milli)?(?:meter|gram|lit(?:er|re))|[kcm]?m|[km]?g|m?l|mile|yard|foot|feet|ft|inch(?:es)?|lb|ounce|oz|floz|stone|cup|pint|quart|gallon|tablespoon|teaspoon|acre|hectare|mi\/h|km\/h|[kMGT]B)s?$/;

/** Whether this is arithmetic or a conversion of measures. "180 pounds in kg" is one, and "180 pounds in euros" is not. */
export function isPlainSum(sum: Sum | undefined): boolean {
  if (!sum) return false;
  return 'expression' in sum || [sum.from, sum.to].every((name) => EVERYDAY_UNIT.test(unitOf(name)));
}

/** The sum with its result, or undefined when it is none that can be worked out, such as one between currencies. */
export async function calculate(sum: Sum): Promise<string | undefined> {
  const figure = (value: number, digits: number): string => String(Number(value.toPrecision(digits)));
  try {
    if ('amount' in sum) {
      const { unit } = await import('mathjs');
      const value = unit(sum.amount, unitOf(sum.from)).toNumber(unitOf(sum.to));
      return `${sum.amount} ${sum.from} = ${figure(Number(value.toFixed(12)), 7)} ${sum.to}`;
    }
    // The build without units loads in half the time.
    const { evaluate } = await import('mathjs/number');
    const value: unknown = evaluate(sum.expression);
    if (typeof value !== 'number' || !Number.isFinite(value))
      return `${sum.expression} has no finite real value.`;
    const shown = Number.isSafeInteger(value) ? String(value) : figure(value, 12);
    return `${sum.expression} ${Math.abs(value - Number(shown)) > Math.abs(value) * 1e-15 ? '≈' : '='} ${shown}`;
  } catch {
    return undefined;
  }
}
