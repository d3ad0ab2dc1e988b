import { Decimal } from 'decimal.js';

export type { Decimal };

const Exact = Decimal.clone({ precision: 40, rounding: Decimal.ROUND_HALF_EVEN });

export const dec = (value: Decimal.Value): Decimal => new Exact(value);
export const ZERO = dec(0);
export const ONE = dec(1);

export const sum = (values: readonly Decimal[]): Decimal =>
  values.reduce((total, value) => total.plus(value), ZERO);

/** A decimal as stored and reported: no exponent, no `-0`, and no more places than a quantity can have. */
export const plain = (value: Decimal, places = 18): string => value.toDecimalPlaces(places).toFixed();

/** A sum of money, to the cent. */
export const cents = (value: Decimal): string =>
  value.toDecimalPlaces(2, Decimal.ROUND_HALF_UP).plus(0).toFixed(2);
