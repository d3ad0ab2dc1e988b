import type { Security } from '../ledger/securities.js';
import { isWellKnown } from '../ledger/well-known.js';
import { type Entry, readEntry } from './entry.js';
import { NUMBER, plainNumbers } from './money-words.js';
import { knownSubject } from './subjects.js';

const CORRECTING =
  /^\W*(?:no|nope|wait|sorry|oops|whoops|oh|hang on|hold on|my bad|correction|make|change|actually|i meant|(?:it|that|they) (?:was|were|should)|its|it['’]s|should (?:be|have)|the (?:price|fee|date|quantity)|with|plus|add a|there was|price|fee|on|yesterday|at|in|not|(?:yes|yeah|yep|ok)\W+but)\b/i;
const ASKING = /\b(?:what|how|when|which|show|list|play|remind|email)\b/i;
const WRONG = /\b(?:not|instead of|rather than) [$€£]?([\w.]*\w)/i;
const FIGURES = ['quantity', 'price', 'amount', 'fee'] as const;
type Figure = (typeof FIGURES)[number];

const isTrade = (kind: string | undefined): boolean => kind === 'buy' || kind === 'sell';

/** Which figure a bare number replaces: the one that it is said to, or else the one that it is nearest in size. */
function figureFor(value: string, wrong: string | undefined, shown: Entry): Figure | undefined {
  const distance = (field: Figure): number => Math.abs(Math.log(Number(value) / Number(shown[field])));
  const given = FIGURES.filter((field) => shown[field]);
  return (
    given.find((field) => Number(shown[field]) === Number(wrong)) ??
    given.filter((field) => field !== 'fee').sort((one, other) => distance(one) - distance(other))[0]
  );
}

/** The entry that was shown, changed as the message says. `undefined` for a message that is no correction. */
export function readCorrection(
  message: string,
  shown: Entry,
  today: string,
  securities: readonly Security[],
): Entry | undefined {
  if (message.length > 200 || ASKING.test(message)) return undefined;
  const wrong = WRONG.exec(plainNumbers(message))?.[1];
  const text = (wrong ? plainNumbers(message).replace(WRONG, ' ') : message).replace(/\badd a\b/i, '');
  const {
    security,
    type,
    unclear,
    part: _,
    ...change
  } = readEntry(text, today, securities, isTrade(shown.type));
  const isBare = !security && !/\b(?:bought|sold)\b/i.test(text);
  if (unclear || !(CORRECTING.test(message) || wrong || isBare)) return undefined;

  const isLone =
    new RegExp(`${NUMBER}(?! ?(?:shares?|units?|of them))`).test(plainNumbers(text)) &&
    !/\b(?:quantity|shares|total|in all)\b/i.test(text);
  const lone = isLone && !change.price && !change.amount ? change.quantity : undefined;
  // A sum with only its currency, as in "it was $69", is no more said to be the total than a bare number is.
  const sum =
    change.amount && !change.quantity && !/\b(?:total|in all|for|altogether)\b/i.test(text)
      ? change.amount
      : undefined;
  const field =
    lone && !security
      ? figureFor(lone, wrong, shown)
      : sum && figureFor(sum, wrong, { ...shown, quantity: undefined });
  if (field) {
    delete change[lone ? 'quantity' : 'amount'];
    change[field] = lone ?? sum;
  }
  const isSecurity =
    security &&
    (knownSubject(security, securities) ?? (isWellKnown(security) || /^[A-Z.]{2,6}$/.test(security)));
  const revised = {
    ...(change.price && { amount: undefined }),
    ...(change.amount && { price: undefined }),
    ...(isTrade(type) && isTrade(shown.type) && !/\bgot\b/i.test(text) && { type }),
    ...(isSecurity && { security }),
    ...change,
  };
  return Object.keys(revised).length > 0 ? ({ ...shown, ...revised } as Entry) : undefined;
}
