import { keywordsOf, termsOf } from '@baton/kit/search';
import { webAddress } from '../sources/search-source.js';

export const MAX_PARTS = 4;
const MAX_QUESTION = 500;

const ADDRESS = /https?:\/\/[^\s<>"]+/gi;
const LEAD_IN =
  /^(?:(?:hey|ok|okay|baton|please|(?:can|could|would) you|i (?:want|need|would like) to know|do you know|tell me(?: about)?|find out(?: about)?|look up|look into|google|research|investigate|search(?: the web| the internet| online| wikipedia)?(?: for)?|give me (?:some )?(?:information|info|facts) (?:on|about)|define|explain(?: to me)?|eli5|quick question|any idea|i wonder|remind me(?= wh| how)|what(?: is|['’]?s) the (?:meaning|definition) of(?: the word)?|(?:write|make|give|prepare|compile|do|i need|i want)(?: me)?(?: an?| some)?(?: [\w-]+){0,2}? (?:report|briefing|overview|deep dive|research|write-up|review)(?: on| about| of| into)?|(?:deep|in-depth) (?:research|dive)(?: on| into)?|report on)\b[\s,:]*)+/i;
/** Says how to answer, and would spoil a search. */
const MANNER =
  /(?:[\s,]+(?:real quick|quickly|briefly|please|pls|plz|thanks|thx|again|exactly|anyway|for me|to me|in (?:simple|plain) (?:terms|words|english)|in a nutshell|like i['’]?m (?:five|5)))+(?=[\s?.!]*$)/i;
/** Spoken forms, and the words that a page would use. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^what does (.+) mean\??$/i, 'What is $1?'],
  [/\bppl\b/gi, 'people'],
  [/^how many people (?:live|are there) in\b/i, 'What is the population of'],
];
const SECOND_QUESTION = /(?<=\?)\s+|;\s+|,?\s+and\s+(?=(?:what|who|when|where|why|how|which)\b)/i;
const COMPARISON =
  /^(?:compare|what(?: is|['’]?s| are) the differences? between) (.+?) (?:and|with|to|vs\.?|versus) (.+?)\??$/i;
/** Words that ask for something without saying what. */
const EMPTY = new Set(
  termsOf(
    'something anything stuff thing things topic question best good one more information info web online internet',
  ),
);
const OF_A_PAGE = new Set(
  termsOf('read summarise summarize summary sum up open fetch check page article link site say tldr give'),
);

/** A request without its lead-in, and the web addresses in it. */
export function readRequest(text: string): { question: string; urls: string[] } {
  const urls = (text.match(ADDRESS) ?? []).flatMap((found) => {
    const bare = found.replace(/[.,;:!?'’”\]]+$/, '');
    return webAddress(bare.includes('(') ? bare : bare.replace(/\)+$/, '')) ?? [];
  });
  const rest = text.replace(
    /(?:\b(?:according to|read|from|at|on|in) )?https?:\/\/[^\s<>"]+(?: and\b)?/gi,
    ' ',
  );
  const question = rest
    .replace(/\s+/g, ' ')
    .trim()
    .replace(LEAD_IN, '')
    .slice(0, MAX_QUESTION)
    .replace(MANNER, '');
  if (urls.length === 0)
    return {
      question: REWORDINGS.reduce((sofar, [said, written]) => sofar.replace(said, written), question),
      urls,
    };
  const asksNothing = termsOf(question).every((term) => OF_A_PAGE.has(term));
  return {
    question: asksNothing ? '' : question.replace(/^what does (?:it )?say about /i, ''),
    urls: [...new Set(urls)],
  };
}

/** Whether a request names no subject to search for. */
export function isVague(question: string): boolean {
  return termsOf(question).every((term) => EMPTY.has(term));
}

/** The subject of a question, to carry into one that says only "it" or "she": its names, or else its keywords. */
export function subjectOf(question: string): string {
  const names = (question.match(/\p{Lu}[\p{L}\p{N}-]*/gu) ?? []).filter(
    (word) => keywordsOf(word).length > 0,
  );
  return (names.length > 0 ? names : keywordsOf(question)).slice(0, 6).join(' ');
}

/** The separate questions in a request. A comparison is one for the whole and one for each side. */
export function splitQuestion(question: string): string[] {
  const [, left, right] = COMPARISON.exec(question) ?? [];
  if (left && right) return [question, left, right];
  const [first = question, ...rest] = question.split(SECOND_QUESTION).filter(Boolean);
  const whole = rest.map((part) =>
    /\b(?:it|its|he|she|they|his|her|their)\b/i.test(part) || isVague(part)
      ? `${part} ${subjectOf(first)}`
      : part,
  );
  return [first, ...whole].slice(0, MAX_PARTS);
}
