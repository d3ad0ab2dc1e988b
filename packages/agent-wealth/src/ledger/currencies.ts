/** ISO 4217's code for "no currency", which marks figures from a file that names none. */
export const NO_CURRENCY = 'XXX';

const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/CA?\$|^CAN$/, 'CAD'],
  [/AU?\$/, 'AUD'],
  [/NZ\$/, 'NZD'],
  [/HK\$/, 'HKD'],
  [/(?<!U)S\$/, 'SGD'],
  [/R\$/, 'BRL'],
  [/\$/, 'USD'],
  [/€|\beuros?\b/i, 'EUR'],
  [/£/, 'GBP'],
  [/¥/, 'JPY'],
  [/₹/, 'INR'],
  [/zł/, 'PLN'],
  [/Kč/, 'CZK'],
  [/GBp|\(p\)|\dp$|\b[Pp]ence\b/, 'GBX'],
];
let codes: Set<string> | undefined;

/** Whether `code` is an ISO currency, or GBX for pence. */
export function isCurrency(code: string): boolean {
  codes ??= new Set([...Intl.supportedValuesOf('currency'), 'GBX']);
  return codes.has(code);
}

/** The currency that a cell or heading names, by code or by sign. */
export function currencyIn(text: string): string | undefined {
  if (/^[-\d.,]*$/.test(text)) return undefined;
  if (text.length === 3 && text !== 'GBp' && isCurrency(text.toUpperCase())) return text.toUpperCase();
  const code = text.match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g)?.find(isCurrency);
  const lower = /\b(eur|usd|gbp|gbx|chf|sek|nok|dkk|pln|cad|aud)\b/.exec(text)?.[1]?.toUpperCase();
  return code ?? lower ?? SIGNS.find(([sign]) => sign.test(text))?.[1];
}
