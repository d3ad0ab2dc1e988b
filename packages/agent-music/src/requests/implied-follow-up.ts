import type { MusicRequest } from './music-request.js';
import { anyOf, phrases } from './remainder.js';

const ADJUSTS = new RegExp(
  `^(?:no,? )?${anyOf(`(?:the )?same|but|only|just|and|less|make (?:it|them|that)|now (?:only|just|from|without)|(?:what|how) about|maybe|preferably|from
    |any (?:from|of)|nothing|no|without|narrow|stick to|keep it`)}\\b|\\b${anyOf(`instead|same (?:thing |again )?but|this time|will do|is (?:enough|plenty)|only\\W*$|ones`)}`,
  'i',
);
const AGAIN = phrases(`more|mroe|moar|another|others?|else|next|skip|different|again|further|new ones|the rest
  |keep (?:going|(?:them|'?em|it) coming)|go on|carry on|continue|(?:none of|not|heard|know) (?:all )?(?:of )?(?:those|these)`);

/** How a request builds on the last list when no cue says so outright. */
export function impliedFollowUp(text: string, request: MusicRequest): MusicRequest['followUp'] {
  if (request.position !== undefined) {
    if (/\b(?:by|from|artist|band|singer)\b/i.test(text)) return 'same-artist';
    return /(?<!'d |would )\b(?:like|similar|more)\b/i.test(text) ? 'like-this' : 'this-one';
  }
  if (request.search && /^more \w+ ones\W*$/i.test(text)) return 'adjust';
  if (!(request.artist ?? request.like ?? request.search)) {
    const styled = request.genres?.length || request.moods?.length || request.fromYear || request.toYear;
    const changes = styled || request.count || request.without?.length;
    if (!styled && (request.shift || request.without?.length)) return 'adjust';
    // "Just some jazz" and "how about some soul" start afresh.
    if (changes && ADJUSTS.test(text) && !/\bsome\b/i.test(text)) return 'adjust';
    if (/^(?:the )?same\b/i.test(text)) return 'adjust';
  }
  return AGAIN.test(text) ? 'more' : undefined;
}
