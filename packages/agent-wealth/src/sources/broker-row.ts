import { isCurrency } from '../ledger/currencies.js';
import { type Decimal, dec, plain, ZERO } from '../ledger/decimal.js';
import type { Fields } from './broker-fields.js';
import { swapDrafts, writtenSwap } from './coin-swaps.js';
import { type Draft, fault } from './statement.js';
import { netCash, type RowMoney, rowMoney } from './trade-cash.js';
import type { Meaning } from './transaction-words.js';

/** How a whole file uses signs, which one row cannot tell. */
export interface Signs {
  /** Money that leaves the account is negative. */
  cash: boolean;
  /** Units that leave the account are negative. */
  units: boolean;
  /** Tax that was paid is negative in its column. */
  tax: boolean;
}

const RATIO = /(\d+(?:\.\d+)?)[ -]?(?::|for|\/)[ -]?(\d+(?:\.\d+)?)(?![\d/])/i;
const nonZero = (value: Decimal): string | undefined => (value.isZero() ? undefined : plain(value));

/** The transactions that one row stands for. */
export function rowDrafts(row: Fields, meaning: Meaning | undefined, signs: Signs): Draft[] {
  const money = rowMoney(row);
  if (signs.tax) money.tax = money.tax.neg();
  const said = row.types[0] ?? row.description;
  const base = { ...row.base, currency: money.currency, note: said.slice(0, 120) || undefined };
  const swap =
    row.sent || row.received
      ? row
      : meaning === 'conversion' || meaning === 'trade'
        ? writtenSwap(row)
        : undefined;
  if (swap) return swapDrafts(swap, meaning, money, base);
  if (!meaning) {
    fault(
      said
        ? `"${said.slice(0, 60)}" is not a known kind of transaction. Name its kind with --map "WORD=buy" (or sell, dividend, fee…).`
        : 'The row does not say what happened.',
    );
  }

  const { symbol, isin, cusip, name } = row.security;
  const isCash =
    symbol !== undefined &&
    isCurrency(symbol) &&
    !isin &&
    !name &&
    (symbol === money.currency || (!row.price && !row.cash));
  const described = row.description.replace(/\s[\d.,]+ ?@.*$/s, '').split('\n')[0];
  const trades = ['buy', 'sell', 'trade', 'reinvest', 'conversion', 'split'].includes(meaning);
  // Where no units move, a name with no code beside it is often a remark, as in "Top up".
  const isRemark =
    !(symbol ?? isin ?? cusip) && !trades && meaning !== 'dividend' && !row.quantity?.abs().gt(0);
  const label = isRemark
    ? undefined
    : (name ??
      ((trades || (meaning === 'dividend' && row.types.length > 0 && !(symbol ?? isin))) &&
      !row.written?.side &&
      !row.written?.lead
        ? described || undefined
        : undefined));
  const security =
    isCash || !(symbol ?? isin ?? cusip ?? label) ? undefined : { ...row.security, name: label };
  if (isCash && !row.cash?.value.abs().gt(0))
    Object.assign(money, { cash: row.quantity, currency: symbol, price: undefined });
  const units = security && !row.quantity?.isZero() ? row.quantity : undefined;
  const draft: Draft = {
    ...base,
    ...security,
    currency: money.currency,
    type: 'other',
    fee: nonZero(money.fee),
    tax: nonZero(money.tax),
  };
  const main = {
    ...draft,
    ...conclude(row, meaning, money, signs, { units, named: security !== undefined }),
  };

  const extras = money.foreign.flatMap(({ type, value, unit = '' }): Draft[] => {
    if (!isCurrency(unit))
      return [{ ...base, type, symbol: unit, quantity: plain(value.abs().neg()), amount: '0' }];
    // A total has such a cost in it already.
    const included = row.cash?.basis === 'net' || row.cash?.basis === 'total';
    return included ? [] : [{ ...base, ...security, type, currency: unit, amount: plain(value.abs().neg()) }];
  });
  return [main, ...extras];
}

function conclude(
  row: Fields,
  meaning: Meaning,
  money: RowMoney,
  signs: Signs,
  { units, named }: { units: Decimal | undefined; named: boolean },
): Partial<Draft> {
  const { cash, price } = money;
  const amount = (): Decimal =>
    cash ?? price?.times(row.quantity?.abs().gt(0) ? row.quantity : 1) ?? fault('The row has no amount.');
  const outgoing = (value: Decimal): string => plain(signs.cash ? value : value.abs().neg());
  const each = price ?? (units && cash?.div(units).abs().toSignificantDigits(10));
  const unitPrice = each?.gt(0) ? plain(each) : undefined;
  const moved = (type: Draft['type'], direction?: 1 | -1): Partial<Draft> => {
    const quantity = direction && units ? units.abs().times(direction) : units;
    return { type, quantity: quantity && plain(quantity), price: unitPrice, amount: '0' };
  };

  switch (meaning) {
    case 'buy':
    case 'sell':
    case 'trade':
    case 'reinvest': {
      if (meaning === 'reinvest' && !units) return { type: 'dividend', amount: plain(amount()) };
      if (!named && row.quantity && money.foreign.length > 0) {
        // No security, and a fee in a second currency: one currency was sold for another.
        return {
          type: 'exchange',
          amount: plain(
            amount()
              .abs()
              .times(meaning === 'buy' ? -1 : 1),
          ),
        };
      }
      if (!named) fault('The trade names no security.');
      if (!units) return fault('The trade has no quantity.');
      const bySign = signs.units || !signs.cash ? units.isNegative() : cash?.gt(0);
      const type = meaning === 'sell' || (meaning === 'trade' && bySign) ? 'sell' : 'buy';
      if (meaning === 'buy' && units.isNegative() && cash?.gt(0))
        fault('A purchase with units going out and cash coming in may be a cancellation.');
      return {
        type,
        quantity: plain(type === 'buy' ? units.abs() : units.abs().neg()),
        ...netCash(type, row, money, signs.cash),
      };
    }
    case 'dividend':
    case 'interest': {
      const inKind = /stak|reward|earn|airdrop|mining|stock div|scrip|stock distribution|bonus/i.test(
        `${row.types.join(' ')} ${row.written?.lead ?? ''}`,
      );
      if (units && (inKind || (!cash && !price))) return moved(meaning);
      return { type: meaning, amount: netCash('income', row, money, signs.cash).amount };
    }
    case 'fee':
    case 'tax': {
      const costs = money.fee.plus(money.tax);
      if (units && !cash?.abs().gt(0) && !price && costs.isZero()) return moved(meaning, -1);
      const paid = cash?.abs().gt(0) || costs.isZero() ? outgoing(amount()) : plain(costs.neg());
      return { type: meaning, amount: paid, fee: undefined, tax: undefined };
    }
    case 'split': {
      const [, after, before] =
        RATIO.exec(row.ratio || (units ? '' : `${row.types.join(' ')} ${row.description}`)) ?? [];
      const ratio =
        after && Number(before) > 0
          ? dec(after).div(before ?? 1)
          : /^\d+(\.\d+)?$/.test(row.ratio)
            ? dec(row.ratio)
            : undefined;
      if (ratio?.gt(0) && named) return { type: 'split', ratio: plain(ratio, 30), amount: '0' };
      if (!units) fault('The split has neither a ratio nor a quantity.');
      const closes =
        row.written?.side === 'sell' || /close|removal|uttag|ausbuchung/i.test(row.types.join(' '));
      return { ...moved('split', closes ? -1 : undefined), price: undefined };
    }
    case 'conversion':
      if (!units) return { type: named ? 'other' : 'exchange', amount: plain(amount()) };
      return moved('conversion', row.written?.side === 'sell' ? -1 : undefined);
    case 'migration':
      return units ? { ...moved('position'), atLeast: true } : { type: 'other', amount: plain(cash ?? ZERO) };
    case 'position':
      return named
        ? { ...moved('position'), quantity: plain(row.quantity ?? ZERO) }
        : fault('The position names no security.');
    case 'exchange':
    case 'other':
      if (units && /cashback|referral|rebate|promotion/i.test(row.types.join(' '))) return moved('interest');
      if (units && /^(exchange|other)$/i.test(row.types[0] ?? ''))
        fault('The row moves units and does not say how.');
      return { type: meaning, amount: plain(cash ?? ZERO) };
    default: {
      const direction =
        meaning === 'transfer' ? undefined : meaning === 'deposit' || meaning === 'transfer-in' ? 1 : -1;
      if (units) return moved('transfer', units.isNegative() ? -1 : direction);
      const value = direction === -1 ? dec(outgoing(amount())) : amount();
      const type =
        meaning === 'deposit' || meaning === 'withdrawal'
          ? meaning
          : value.isNegative()
            ? 'withdrawal'
            : 'deposit';
      return { type, amount: plain(value) };
    }
  }
}
