import { type Decimal, sum } from './decimal.js';

/** One holding or target. Value and price are in one currency for all of them. */
export interface Weighted {
  value: Decimal;
  price: Decimal | undefined;
  percent: Decimal;
}

/** What to buy (positive) or sell (negative) of each, so that with `cash` added each has its target weight. */
export function rebalance<T extends Weighted>(
  parts: readonly T[],
  cash: Decimal,
): (T & { change: Decimal; units: Decimal | undefined })[] {
  const total = sum(parts.map((part) => part.value)).plus(cash);
  return parts.map((part) => {
    const change = total.times(part.percent).div(100).minus(part.value);
    return { ...part, change, units: part.price && change.div(part.price) };
  });
}
