import { isCurrency } from '../ledger/currencies.js';
import { dec, plain } from '../ledger/decimal.js';

const NAMES: Record<string, string> = {
  CAD: 'canadian( dollars?)?|canada|ca?\\$',
  AUD: '(australian|aussie)( dollars?)?|australia|au?\\$',
  NZD: 'new zealand( dollars?)?',
  HKD: 'hong kong( dollars?)?',
  SGD: 'singapore(an)?( dollars?)?',
  USD: '((us|u\\.s\\.?|american|united states) )?(doll?[ae]rs?|bucks)|\\$|america',
  EUR: 'euros?|€',
  GBP: '((british|uk|english) )?(pounds?( sterling)?|sterling|quid)|£|england|britain',
  JPY: '(japanese )?yen|¥|japan',
  CHF: '(swiss )?francs?|switzerland',
  INR: '(indian )?rupees?|₹|india|inr',
  CNY: '(chinese )?(yuan|renminbi)|rmb|china',
  MXN: '(mexican )?pesos?|mexico',
  SEK: 'swedish( kron(a|or))?|kronor|krona',
  NOK: 'norwegian( kroner?)?',
  DKK: 'danish( kroner?)?',
  PLN: '(polish )?zlot(y|ys|ych)',
  CZK: '(czech )?koruna',
  BRL: 'brazilian real|reais|brazil',
  KRW: 'korean won',
  ZAR: '(south african )?rand',
  TRY: '(turkish )?lira',
  RUB: '(russian )?ro?ubles?|russia',
  THB: '(thai )?baht',
  BND: 'brunei dollars?',
  AED: 'dirhams?',
};
/** Codes that are also words or tickers count only in capitals, and these never. */
const NOT_MONEY = /^(ALL|BND|IRR|AMD|TOP|CUP|PEN|BOB|GEL|MAD|SOS|MOP|COP|RON|XXX|GBX)$/;
const PATTERN = new RegExp(
  `(?<![a-z])(?:${Object.entries(NAMES)
    .map(([code, names]) => `(?<${code}>${names}${code === 'TRY' || code === 'BND' ? '' : `|${code}`})`)
    .join('|')}|[a-z]{3})(?![a-z])`,
  'gi',
);

/** The currencies that a message names, in order, and the message with each in braces: `100 {USD}`. */
export function readCurrencies(message: string): { currencies: string[]; marked: string } {
  const currencies: string[] = [];
  let [marked, end] = ['', 0];
  for (const match of message.matchAll(PATTERN)) {
    const named = Object.entries(match.groups ?? {}).find(([, words]) => words)?.[0];
    const code = named ?? (isCurrency(match[0]) && !NOT_MONEY.test(match[0]) ? match[0] : undefined);
    if (!code) continue;
    currencies.push(code);
    marked += `${message.slice(end, match.index)} {${code}} `;
    end = match.index + match[0].length;
  }
  return { currencies, marked: (marked + message.slice(end)).replace(/\s+/g, ' ').trim() };
}

const SMALL = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ROUND: Record<string, number> = {
  fifteen: 15,
  twenty: 20,
  thirty: 30,
  forty: 40,
  fifty: 50,
  hundred: 100,
  thousand: 1000,
};

/** A message with every number as plain digits: `1,500`, `1.5k` and `fifteen hundred` are all 1500. */
export function plainNumbers(message: string): string {
  const words = new RegExp(`\\b(${[...SMALL, ...Object.keys(ROUND).slice(0, 5)].join('|')})\\b`, 'gi');
  return message
    .replace(words, (word) => String(ROUND[word.toLowerCase()] ?? SMALL.indexOf(word.toLowerCase()) + 1))
    .replace(/\b([2-5])0[ -]([1-9])\b(?= [a-z])(?! for)/gi, '$1$2')
    .replace(/\b[1-9]\d{0,2}(\.\d{3})+,\d+/g, (number) => number.replaceAll('.', '').replace(',', '.'))
    .replace(/\b[1-9]\d{0,2}(,\d{3})+\b/g, (number) => number.replaceAll(',', ''))
    .replace(/(\d),(\d)/g, '$1.$2')
    .replace(/(?<![\w.])\.(\d)/g, '0.$1')
    .replace(
      /(?:\b(\d{1,12}(?:\.\d+)?) ?|\ba )(k|hundred|thousand|million)\b/gi,
      (_, digits = '1', scale: string) =>
        plain(dec(digits).times({ k: 1e3, h: 100, t: 1e3, m: 1e6 }[scale.toLowerCase()[0] ?? ''] ?? 1)),
    );
}

export const NUMBER = '(?<![\\w.])(\\d{1,15}(?:\\.\\d{1,18})?)(?![\\w]|\\.\\d)';

export const firstNumber = (message: string): string | undefined =>
  new RegExp(NUMBER).exec(plainNumbers(message))?.[1];
