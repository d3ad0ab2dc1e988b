import { findSecurities, isNear, type Security } from '../ledger/securities.js';

/** The words of questions about money, which are never taken for a security's name. */
const COMMON = new Set(
  `a about account accounts across actual after again ago all allocation already also am an and annual annualised annualized any anything are as at back balance be been before
  beginning best between biggest bought breakdown broker brokerage but buy buys by can capital cash change chart check close closed closing coins come company compared
  cost costs could csv current currently date day delete deposit deposits did display dividend dividends do does doing done down during each earn earned earning earnings end entry
  etf etfs everything export far fee fees find for from fund funds gain gained gains get gets give go going gone got grow grown growth had has have held hello hey hi history hold holding
  holdings how hows i if im in income instead interest into invest invested investing investment investments irr is it its ive just know last latest ledger left let like list live
  log look looking lose losing loss losses lost made make making many market me mine money month more most much my need net now of ok okay olly on one only open or our out over overview
  own owned paid pay paying payout payouts per percent perform performance performed performer performers performing please pls portfolio position positions price priced prices profit profits
  purchase purchases quote rate realised realized receive received recent record remove return returns right sale sales same see sell selling sells share shares should show since
  so sold start stock stocks summary tax taxes tell than thanks that the their them then there these this ticker time to today total trade traded trades trading transaction
  transactions twr undo units unrealised unrealized until up us value valued want was we weighted well were what whats when where which will winners with withdrawals worst worth
  would xirr year yield you your
  assets average basis clear coupons drop dropped fall fallen getting news rise risen roi savings status update wealth`.split(
    /\s+/,
  ),
);
/** Follows "I own" without being one security. */
const KIND_OF_ASSET =
  /^(?:bonds?|crypto\w*|equit\w+|index|tech|foreign|rn|atm|altogether|overall|exactly|anyway|these|nowadays)$/i;
const LONG = [...COMMON].filter((word) => word.length > 4);

const isCommon = (word: string): boolean => {
  const lower = word.toLowerCase();
  // In capitals, a word such as NOW or ALL may be a ticker; that is for the ledger to say.
  return (
    COMMON.has(lower) ||
    (word !== word.toUpperCase() &&
      lower.length > 3 &&
      LONG.some((known) => isNear(known, lower) && (lower.length > 5 || known.length === lower.length + 1)))
  );
};

const wordsOf = (message: string): string[] =>
  message
    .replace(/\{\w+\}/g, ' ')
    .replace(/['’](s|m|ve|re|d|ll)\b/gi, '')
    .match(/[\p{L}\p{N}^][\p{L}\p{N}&.=-]*[\p{L}\p{N}]|\p{L}/gu)
    ?.slice(0, 60) ?? [];

/** The words that may name a security. */
export const uncommonWords = (message: string): string[] =>
  wordsOf(message).filter((word) => !isCommon(word) && !/^[\d.]+$/.test(word));

/** The words of a message that name one of `securities`. */
export function knownSubject(message: string, securities: readonly Security[]): string | undefined {
  const shouting = message === message.toUpperCase();
  const ticker = wordsOf(message).find(
    (word) =>
      word !== 'I' &&
      !(isCommon(word) && (shouting || word.length < 2)) &&
      securities.some(({ symbol, isin }) => word === symbol || word === isin),
  );
  if (ticker) return ticker;
  const words = uncommonWords(message);
  // Among other words, one counts only as a ticker or as the start of a name: "global" alone picks no fund.
  const leads = securities.map((security) => ({ ...security, name: security.name?.split(/[ ,]/)[0] }));
  const named = words.filter((word) => word.length > 1 && findSecurities(leads, word).length > 0);
  return [words.join(' '), named.join(' '), named[0]].find(
    (query) => query && findSecurities(securities, query).length > 0,
  );
}

/** A security that a question is plainly about, even though the ledger does not have it. */
export function unknownSubject(message: string): string | undefined {
  const words = uncommonWords(message);
  const [first = ''] = words;
  const before = message.slice(0, message.indexOf(first));
  const isTicker = /^[A-Z][A-Z0-9.]{1,11}$/.test(first) && message !== message.toUpperCase();
  const isPointedAt =
    /\b(from|many|shares? of|price of) $/i.test(before) ||
    (/\bi (?:still )?(?:own|hold)(?: any)? $/i.test(before) && !KIND_OF_ASSET.test(first)) ||
    (/^\p{Lu}/u.test(first) &&
      / \p{Ll}/u.test(message) &&
      /\b(on|my|is|has|did|in|for|of|about|any|own|hold|buy|sell) $/i.test(before));
  return first && words.length <= 3 && (isTicker || isPointedAt) ? words.join(' ') : undefined;
}
