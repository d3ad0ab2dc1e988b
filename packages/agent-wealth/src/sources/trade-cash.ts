import { NO_CURRENCY } from '../ledger/currencies.js';
import { type Decimal, plain, sum, ZERO } from '../ledger/decimal.js';
import type { Fields, Figure } from './broker-fields.js';
import { type Draft, fault } from './statement.js';

/** A row's money in one currency, with pence turned to pounds. */
export interface RowMoney {
  currency: string;
  cash: Decimal | undefined;
  /** The stated price, unless it is in another currency. */
  price: Decimal | undefined;
  fee: Decimal;
  tax: Decimal;
  /** Costs in another currency or a coin. */
  foreign: (Figure & { type: 'fee' | 'tax' })[];
}

export function rowMoney(row: Fields): RowMoney {
  const fallback = row.currency ?? row.cash?.unit ?? row.price?.unit ?? NO_CURRENCY;
  const settle = ({ value, unit }: Figure, assumed: string): Figure & { unit: string } =>
    (unit ?? assumed) === 'GBX' ? { value: value.div(100), unit: 'GBP' } : { value, unit: unit ?? assumed };
  const price = row.price && settle(row.price, fallback);
  // Where the currency column says pence, it speaks of the price; a total that is a hundredth of that is in pounds.
  const inPounds =
    fallback === 'GBX' &&
    price &&
    row.quantity &&
    row.cash?.value.abs().lt(price.value.times(row.quantity).abs().times(10));
  const cash = row.cash && settle(row.cash, inPounds ? 'GBP' : fallback);
  const currency = cash?.unit ?? price?.unit ?? settle({ value: ZERO, unit: undefined }, fallback).unit;
  const costs = (['fee', 'tax'] as const).flatMap((type) =>
    (type === 'fee' ? row.fees : row.taxes).map((cost) => ({ ...settle(cost, currency), type })),
  );
  const total = (type: string): Decimal =>
    sum(costs.filter((cost) => cost.type === type && cost.unit === currency).map((cost) => cost.value));
  return {
    currency,
    cash: cash?.value,
    price: price?.unit === currency ? price.value.abs() : undefined,
    fee: total('fee').abs(),
    tax: total('tax'),
    foreign: costs.filter((cost) => cost.unit !== currency),
  };
}

const near = (one: Decimal, other: Decimal, share: number): boolean =>
  one.minus(other).abs().lte(other.abs().times(share).plus(0.011));

/**
 * The net cash and unit price of a trade or a payout. Brokers disagree on whether an amount has the costs in it,
 * so where the heading does not say, the reading that agrees with quantity × price is taken.
 */
export function netCash(
  type: 'buy' | 'sell' | 'income',
  row: Fields,
  money: RowMoney,
  signed: boolean,
): Pick<Draft, 'amount' | 'price'> {
  const units = row.quantity?.abs() ?? ZERO;
  const costs = money.fee.plus(money.tax).times(type === 'buy' ? 1 : -1);
  const stated = money.cash?.abs();
  let price = money.price;
  if (price && stated && !units.isZero() && !near(price.times(units), stated, 0.5)) {
    // Pence and bonds are quoted in hundredths, and an option per share of a hundred.
    price =
      [price.div(100), price.times(100)].find(
        (scaled) =>
          near(scaled.times(units), stated, 0.3) || near(scaled.times(units).plus(costs), stated, 0.05),
      ) ?? price;
  }
  const worth = units.isZero() ? undefined : price?.times(units);
  let net: Decimal;
  if (!stated || (stated.isZero() && worth && type !== 'income')) {
    net = (
      worth ??
      (type === 'income' ? price : undefined) ??
      fault('The row has neither an amount nor a price.')
    ).plus(costs);
  } else {
    const basis = row.cash?.basis;
    const fitsGross =
      worth &&
      stated
        .minus(worth)
        .abs()
        .lt(stated.minus(worth.plus(costs)).abs());
    const saysNet = basis === 'net' || (basis === 'total' && type === 'income');
    const isGross =
      !saysNet && (worth && near(worth, stated, 0.3) ? fitsGross : basis !== 'total' && !signed);
    net = isGross ? stated.plus(costs) : stated;
  }
  const derived = units.isZero() ? undefined : net.minus(costs).div(units).toSignificantDigits(10);
  if (
    type !== 'income' &&
    price &&
    derived &&
    !price.isZero() &&
    [derived.div(1000), derived.times(1000)].some((off) => off.div(price).minus(1).abs().lt(0.02))
  ) {
    fault(
      `Quantity × price is a thousand times off the amount; a decimal mark may be misread. Try --map decimal=comma or --map decimal=point.`,
    );
  }
  // A price with no currency of its own that is far from the amount is in the security's currency, not the account's.
  const trusted =
    price &&
    derived &&
    (row.price?.unit !== undefined || near(price.times(units), derived.times(units), 0.03));
  const unit = trusted ? price : derived;
  const reversed = type === 'income' && money.cash?.isNegative();
  return {
    amount: plain(type === 'buy' || reversed ? net.neg() : net),
    price: unit?.gt(0) ? plain(unit) : undefined,
  };
}
