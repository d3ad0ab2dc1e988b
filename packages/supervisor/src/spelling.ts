import { readFileSync } from 'node:fs';
import wordListPath from 'word-list';
import { editingOwnWords } from './clauses.js';

/** A capital inside a sentence marks a name, and so may a word that follows one of these. */
const WORD =
  /(?<![^\s(]|\b(?:by|like|or|play) the )(?:[a-z]|(?<=^|[.?!] )[A-Z])[a-z]{3,19}(?=[,.?!:]*(?:\s|$))/g;
const BEFORE_NAME = /\b(?:by|with|from|like|tell|let|ask|call|e?mail) $/i;
const MAX_WORDS = 60;

let english: Buffer | undefined;

function isEnglish(word: string): boolean {
  english ??= readFileSync(wordListPath);
  return english.includes(`\n${word}\n`);
}

/**
 * Mends slips of the keyboard in a request. A word is changed only when it is no English word and is one slip away
 * from a word that the examples use, so other words and most names are left for the agents.
 */
export function createSpelling(examples: readonly string[]): (text: string) => string {
  const uses = new Map<string, number>();
  for (const word of examples.join(' ').match(/\b[A-Za-z][a-z]{3,}\b/g) ?? []) {
    uses.set(word.toLowerCase(), (uses.get(word.toLowerCase()) ?? 0) + 1);
  }

  function mended(word: string, mayBeName: boolean): string | undefined {
    if (uses.has(word)) return undefined;
    const forms = [...uses].map(
      ([known, count]) => [word.endsWith('s') && !known.endsWith('s') ? `${known}s` : known, count] as const,
    );
    const near = [...uses, ...forms].filter(([known]) => known !== word && isSlip(word, known, mayBeName));
    if (near.length === 0 || isEnglish(word)) return undefined;
    return near.sort((a, b) => b[1] - a[1]).find(([known]) => isEnglish(known))?.[0];
  }

  return (text) => {
    let left = MAX_WORDS;
    return editingOwnWords(text, (part) =>
      part.replace(WORD, (word, at: number) =>
        left-- > 0 ? (mended(word.toLowerCase(), BEFORE_NAME.test(part.slice(0, at))) ?? word) : word,
      ),
    );
  };
}

/** Two letters swapped or one doubled is a slip in any word. The other kinds too easily turn a short name into a word. */
function isSlip(typed: string, known: string, mayBeName: boolean): boolean {
  if (typed[0] !== known[0] || Math.abs(typed.length - known.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === known[at]) at++;
  const restAgrees = (skipTyped: number, skipKnown: number): boolean =>
    typed.slice(at + skipTyped) === known.slice(at + skipKnown);
  if (typed[at] === known[at + 1] && typed[at + 1] === known[at] && restAgrees(2, 2)) return true;
  if (restAgrees(1, 0) && typed[at] === typed[at - 1]) return true;
  const length = known.length - (mayBeName ? 2 : 0);
  // "Dont" and "whats" lack only an apostrophe.
  const isContraction = /^(?:\w+n|wh\w+|how|that|there)[ts]$/.test(typed) && typed.startsWith(known);
  return (
    !isContraction &&
    ((length >= 5 && restAgrees(0, 1)) || (length >= 6 && (restAgrees(1, 0) || restAgrees(1, 1))))
  );
}
