import { z } from 'zod';
import type { Security } from '../ledger/securities.js';
import { NUMBER, plainNumbers, readCurrencies } from './money-words.js';
import { readPeriod } from './periods.js';
import { currencyCode, MAX_TEXT } from './question.js';
import { knownSubject, uncommonWords } from './subjects.js';
import { firstMatch } from './vocabulary.js';

export const positive = z
  .string()
  .regex(/^(?=.*[1-9])\d{1,15}(\.\d{1,18})?$/, 'must be a decimal above zero, as text');
const KINDS = [
  'buy',
  'sell',
  'dividend',
  'interest',
  'fee',
  'tax',
  'deposit',
  'withdrawal',
  'split',
  'transfer-in',
  'transfer-out',
] as const;

/** A transaction as a person tells it. */
export const entry = z.object({
  type: z.enum(KINDS),
  date: z.iso.date(),
  account: z.string().min(1).max(100),
  currency: currencyCode,
  security: z.string().min(1).max(100).optional(),
  quantity: positive.optional(),
  price: positive.optional().describe('Of one unit'),
  amount: positive.optional().describe('The whole sum before fees, where there is no price'),
  fee: z
    .string()
    .regex(/^\d{1,15}(\.\d{1,18})?$/)
    .optional(),
  ratio: z
    .string()
    .regex(/^[1-9]\d{0,3}:[1-9]\d{0,3}$/)
    .optional()
    .describe('For a split, new:old'),
});
export type Entry = z.output<typeof entry>;

const KIND_WORDS: readonly (readonly [Entry['type'], RegExp])[] = [
  ['split', /\bsplit\b/i],
  ['sell', /\b(sold|sell|sale|slod|dumped|offloaded|unloaded|trimmed|got rid of|cashed out)\b/i],
  [
    'buy',
    /\b(b[ou]{1,2}g?ht|bougth|brought|buy|purchased?|acquired|picked up|grabbed|snapped up|invested|put(?= .* in(?:to)? (?!my)))\b/i,
  ],
  ['dividend', /\b(divid[ea]n[dt]s?|divs?|distribution|payout)\b/i],
  ['interest', /\b(interest|coupon)\b/i],
  ['transfer-out', /\b(transferr?(ed)?|moved|gave|gifted)\b(?=.*\bshares\b).*\b(out|away)\b/i],
  ['transfer-in', /\b(transferr?(ed)?|moved|inherited|was given)\b.*\bshares\b/i],
  ['withdrawal', /\b(withdr[ae]w\w*|took out|taken out)\b/i],
  ['deposit', /\b(deposit\w*|paid in|topped up|put)\b/i],
  ['tax', /\btax\b/i],
  ['fee', /\b(fees?|charged?|commission)\b/i],
  ['buy', /\b(add|added|own|got)\b/i],
  ['dividend', /\bpaid (me|us|out)\b/i],
];
const PART_WORDS = [
  ['half', /\bhalf\b/],
  ['all', /\b(all|whole|entire|rest|remaining)\b/],
] as const;
const SUM = `(?:\\{\\w+\\} )?${NUMBER}(?: \\{\\w+\\})?`;
const FILLER =
  /\b(?:actually|make|change|no|add(?:ed)?|note|enter|book|apiece|piece|commission|reverse|some|another|new|morning|put|set|update|got|is|not|worth|afternoon|earlier|forgot|mention|went|down|keep|track|fyi|finally|sorry|oops|wait|meant)\b/gi;

/** What a message says of a transaction. What it does not say is left out. `isTrade` makes a fee part of a trade. */
export function readEntry(
  message: string,
  today: string,
  securities: readonly Security[],
  isTrade = false,
): Partial<Entry> & { unclear?: string; part?: 'all' | 'half' } {
  const { period, rest } = readPeriod(message.slice(0, MAX_TEXT), today, false);
  let text = rest.replace(
    /\b(\d+(?:\.\d+)?) ?(?:p|pence)\b/g,
    (_, pence: string) => `£${(Number(pence) / 100).toFixed(6).replace(/\.?0+$/, '')}`,
  );
  const take = (pattern: string): RegExpExecArray | undefined => {
    const found = new RegExp(pattern, 'i').exec(text) ?? undefined;
    if (found) text = text.replace(found[0], ' ');
    return found;
  };
  const account = take(
    `\\b(?:in|to|into|from|at|on) (?:my |the )?((?!my |the )[À-ž\\w.-]+(?: (?!in |to |my )[\\w.-]+)??) account\\b`,
  )?.[1];
  const { currencies, marked } = readCurrencies(plainNumbers(text));
  text = marked;
  const [type, verb] = KIND_WORDS.find(([, words]) => words.test(text)) ?? [];
  const split =
    type === 'split' || type === undefined ? take('(\\d+)[ -]?(?:for|:|to)[ -]?(\\d+)') : undefined;
  const trades =
    isTrade || type === 'buy' || type === 'sell' || type === undefined || type.startsWith('transfer');
  const fee = trades
    ? (take(`(?:fees?|commission)(?: (?:of|was|is|to))?:? ${SUM}`) ??
        take(`${SUM} (?:in |of )?(?:fees?|commission)`))?.[1]
    : undefined;
  const price = trades
    ? (take(`${SUM} ?(?:each|apiece|a share|per \\w+|/ ?share)`) ??
        take(`(?:\\bat|@|price(?: (?:of|was|is|to))?) ?${SUM}`))?.[1]
    : undefined;
  const amount = (take(`(?<=\\b(?:put|invested|spent) )${SUM}(?! shares)`) ??
    take(trades ? `(?:\\bfor|total(?:ling| of)?|cost(?:ing)?) ${SUM}` : SUM) ??
    take(`${NUMBER} \\{\\w+\\}(?! \\d)`) ??
    take(`\\{\\w+\\} ${NUMBER}`))?.[1];
  const quantity = take(NUMBER)?.[1];
  // In "bought 5 MSFT 480", the second figure can only be the price.
  const unmarked =
    quantity && !amount && (type === 'buy' || type === 'sell') && !/\d.*\s\d/.test(text)
      ? take(`${NUMBER}\\W*$`)?.[1]
      : undefined;
  const words = text.replace(verb ?? '', ' ').replace(FILLER, ' ');
  const named = uncommonWords(words);
  const hasSecurity = type !== 'deposit' && type !== 'withdrawal';
  const isNamed = trades || type === 'dividend' || type === 'split';
  const isDay = period?.from !== undefined && period.from === period.to;
  const found = {
    type,
    part: type === 'sell' && !quantity ? firstMatch(PART_WORDS, words) : undefined,
    date: isDay ? period.from : undefined,
    unclear: period && !isDay ? (period.unclear ?? 'that period') : undefined,
    account: /^(brokerage|broker|investment|trading)$/i.test(account ?? '') ? undefined : account,
    currency: currencies[0],
    security: hasSecurity
      ? (knownSubject(words, securities) ??
        (isNamed
          ? (named.find((word) => /^[A-Z][A-Z0-9.-]+$/.test(word)) ??
            named.slice(0, 4).join(' ').slice(0, 100))
          : undefined))
      : undefined,
    quantity: positive.safeParse(quantity).data,
    price: positive.safeParse(price ?? unmarked).data,
    amount: positive.safeParse(amount).data,
    fee,
    ratio: entry.shape.ratio.safeParse(split && `${split[1]}:${split[2]}`).data,
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value));
}
