import { readWords } from './read-facets.js';
import { anyOf, type Remainder } from './remainder.js';
import type { Sentence } from './sentence.js';

const LEAVE_OUT =
  anyOf(`without(?: any)?|except(?: for)?|exclud(?:e|ing)|(?:anything|everything|anyone) but|other than|apart from|besides|minus
  |(?:leave|take|cut|keep) out|get rid of|(?:skip|drop|lose|ditch|remove|avoid)(?! (?:to|this|that|it)\\b)|enough (?:of|with)|less|fewer|too (?:much|many)|(?:sick|tired|bored) of
  |nothing(?: by| from| with| too)?|none (?:by|from|of)|(?:do ?n'?o?t|never) (?:want|include|play|give me)(?: any)?|that (?:is|are)n'?t|no(?: more)?|not(?: by| from)?`);
/** After "no" or "not", these are a manner of speaking. */
const IDIOM = anyOf(
  `these|those|them|idea|sure|clue|feeling|bothered|fussy|fussed|really|in the|matter|worries|rush|preference|thanks|wait|i|just|give|play|some|something|had|been|a`,
);
const UNTIL =
  anyOf(`[,;]? (?:but|please|from|for|by|like|tho|though|because|cos|while|as|since|this time|in (?:it|there)|i|i'm|we|she|he|they|it|it's|my|just|only|and (?:add|make|give))\\b
  |\\s*¦|[.!?]+(?: |$)|$`);
const BEFORE = new RegExp(`\\b${LEAVE_OUT} (?![,¦]|${IDIOM}\\b)(.+?)(?=${UNTIL})`, 'i');
const AROUND = /\b(?:leave|take|cut|keep) (?!out\b)(.{1,60}?) (?:out|off)\b/i;
const MAX_EXCLUSIONS = 20;

/** The artists and genres that a request leaves out. */
export function takeExclusions(rest: Remainder, sentence: Sentence): string[] {
  const lists: string[] = [];
  for (const pattern of [AROUND, BEFORE]) {
    for (let match = rest.take(pattern); match; match = rest.take(pattern)) lists.push(match[1] ?? '');
  }
  return lists
    .flatMap((list) => list.split(/,|\b(?:and|or|nor|no|not)\b/i))
    .flatMap((item) => {
      const { genres, unknown } = readWords(item);
      return [...genres, ...unknown.map(sentence.restore)];
    })
    .filter(Boolean)
    .slice(0, MAX_EXCLUSIONS);
}
