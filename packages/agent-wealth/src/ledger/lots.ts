import { type Decimal, ZERO } from './decimal.js';

/** Units acquired together. `cost` is for all of them, and is unknown when no purchase is on file. */
export interface Lot {
  quantity: Decimal;
  cost: Decimal | undefined;
  currency: string;
  date: string;
}

/** One security in one account, first in, first out. `quantity` is negative when more left than ever came in. */
export class Lots {
  quantity: Decimal = ZERO;
  #lots: Lot[] = [];
  #first = 0;

  get open(): Lot[] {
    return this.#lots.slice(this.#first);
  }

  /** Adds a lot. Units that are owed are made good from it first. */
  add(lot: Lot): void {
    const before = this.quantity;
    this.quantity = before.plus(lot.quantity);
    if (this.quantity.gt(0) && lot.quantity.gt(0))
      this.#lots.push(before.lt(0) ? part(lot, this.quantity) : lot);
  }

  /** Removes units, oldest first. They add up to less than `quantity` when too few are held. */
  take(quantity: Decimal): Lot[] {
    this.quantity = this.quantity.minus(quantity);
    const taken: Lot[] = [];
    let left = quantity;
    for (let lot = this.#lots[this.#first]; lot && left.gt(0); lot = this.#lots[this.#first]) {
      if (lot.quantity.gt(left)) {
        const piece = part(lot, left);
        this.#lots[this.#first] = {
          ...lot,
          quantity: lot.quantity.minus(left),
          cost: lot.cost?.minus(piece.cost ?? 0),
        };
        return [...taken, piece];
      }
      taken.push(lot);
      left = left.minus(lot.quantity);
      this.#first++;
    }
    return taken;
  }

  /** A split: the same cost, spread over a new number of units. */
  resize(quantity: Decimal): void {
    this.#lots = spread(this.open, this.quantity, quantity);
    this.#first = 0;
    this.quantity = quantity;
  }
}

const part = (lot: Lot, quantity: Decimal): Lot => ({
  ...lot,
  quantity,
  cost: lot.cost?.times(quantity).div(lot.quantity),
});

/** Lots of `from` units in all, rescaled to exactly `to` units: the last takes what rounding leaves. */
export function spread(lots: readonly Lot[], from: Decimal, to: Decimal): Lot[] {
  let left = to;
  return lots.map((lot, index) => {
    const quantity = index === lots.length - 1 ? left : lot.quantity.times(to).div(from).toDecimalPlaces(18);
    left = left.minus(quantity);
    return { ...lot, quantity };
  });
}
