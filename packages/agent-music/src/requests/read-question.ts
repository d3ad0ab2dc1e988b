import { positionsIn } from './positions.js';
import { readWords } from './read-facets.js';
import { anyOf } from './remainder.js';

/** A question about one track or artist. With neither a name nor a position, it is about "this song". */
export interface Question {
  name?: string;
  position?: number;
  asks?: 'year' | 'album' | 'genre';
}

const OPENING = new RegExp(
  `^.*?\\b${anyOf(`who(?: was it that| is it that)? (?:sings|sang|sung|sing|performs|performed|recorded|made|did|does|plays|sings on)|who(?:'?s| is| was) the (?:singer|artist|band) (?:of|behind|on|for)
    |who(?:'?s| is| was)(?=.* by\\W*$)|(?:what|which) (?:year|decade|album|genre|artist|band|singer|(?:kind|type|sort|style) of music) (?:is|was|are|did|does|do|has|sings|sang)
    |whose song is|when (?:was|did)|how old is|(?:me|info|information|details|more) (?:about|on)`)}\\b(?: the (?:song|track|band|artist))?`,
  'i',
);
const ENDING =
  /(?: (?:released?|c[oa]me out|out|from|on|off|in|by|recorded|play|again|originally)){0,3}[\s.?!]*$/i;
const TOPICS = [
  ['album', /\balbum\b/i],
  ['year', /^when\b|\b(?:year|decade|how old)\b/i],
  ['genre', /\b(?:genre|(?:kind|type|sort|style) of music)\b/i],
] as const;

export function readQuestion(message: string): Question {
  const text = message.slice(0, 300).trim();
  const asks = TOPICS.find(([, pattern]) => pattern.test(text))?.[0];
  const name = OPENING.test(text)
    ? text.replace(OPENING, '').replace(ENDING, '').replace(/["“”]/g, '').trim()
    : '';
  const [position] = /\d to \d/.test(name) ? [] : positionsIn(text);
  if (position !== undefined) return { position, asks };
  const points =
    /^(?:th(?:is|at|e current)|it)\b/i.test(name) &&
    readWords(name.replace(/current\w*/, '')).unknown.length === 0;
  return name && !points ? { name, asks } : { asks };
}
