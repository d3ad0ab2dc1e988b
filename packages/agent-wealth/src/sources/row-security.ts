import { isCurrency } from '../ledger/currencies.js';
import type { BrokerColumn } from './broker-columns.js';
import type { Layout } from './broker-layout.js';
import { type Draft, ISIN, isinIn } from './statement.js';

const TICKER = /^[A-Z0-9][A-Z0-9.-]{0,6}$/;

/** Kraken writes XXBT for bitcoin and ZEUR for euros. */
export const coinName = (code: string): string =>
  code.replace(/^Z(EUR|USD|GBP|CAD|JPY)$|^X(XBT|ETH|LTC|XRP|XLM|XMR|ZEC)$/, '$1$2').replace(/^XBT$/, 'BTC');

/** The security that a row names, wherever among its cells the codes are. */
export function securityOf(
  text: (key: BrokerColumn) => string,
  given: string | undefined,
  at: Layout['at'],
): Pick<Draft, 'symbol' | 'isin' | 'cusip' | 'name'> {
  const code = given ?? (text('symbol') || coinName(text('coin').replace(/ \(.*\)$/, '')));
  const isin =
    ISIN.exec(text('isin').toUpperCase())?.[0] ?? isinIn(`${code} ${text('name')} ${text('description')}`);
  let symbol = code === isin ? '' : code.replace(/:[a-z]{4}$/, '');
  let name =
    text('name') ||
    (isin && text('isin').length > 20 ? text('isin').replace(/[\s/(]*(ISIN)?\W*\w{12}\)?$/, '') : '');
  if (symbol.length > 24 || /\p{Ll}.* /u.test(symbol)) [symbol, name] = ['', name || symbol];
  if (!symbol && at.symbol === undefined && TICKER.test(name) && !isCurrency(name) && !isin)
    [symbol, name] = [name, ''];
  // "VT(US9220427424) CASH DIVIDEND" names its ticker.
  symbol ||= /^([A-Z0-9.]{1,10}) ?\(\w{8,12}\)/.exec(text('description'))?.[1] ?? '';
  const cusip = text('cusip') || (/^\d{3}[0-9A-Z]{5}\d$/.test(symbol) ? symbol : '');
  return {
    symbol: symbol.toUpperCase() || undefined,
    isin,
    cusip: cusip || undefined,
    name: name || undefined,
  };
}
