import type { Passage } from './passages.js';

const ITEM = /^\s*(?:[-*•]\s|\d{1,3}[.)]\s|[\p{L} ]{2,25}:\s)/u;
const UNDERLINE = /^([=~-])\1{2,}\s*$/;
/** A shorter line was ended by its writer, not wrapped. */
const WRAPPED = 50;

/** A few words with no figure and no stop. */
const LABEL = /^\s*\p{Lu}[\p{L}'’&/-]*(?: [\p{L}'’&/-]+){0,4}:?\s*$/u;

/**
 * The paragraphs of plain text. Wrapped lines are joined. A heading is an underlined line, or a label that stands
 * directly above sentences.
 */
export function readPlainText(text: string): Passage[] {
  const paragraphs: { text: string; heading?: string }[] = [];
  const lines = text.split(/\r\n|[\r\n\f]/);
  let heading: string | undefined;
  let before = '';
  for (const [at, line] of lines.entries()) {
    const last = paragraphs.at(-1);
    const isText = line.trim() !== '' && !UNDERLINE.test(line);
    const next = lines[at + 1] ?? '';
    const labelsNext = LABEL.test(line) && /^\P{Ll}/u.test(next.trim()) && /\w[.!?](?:\s|$)/.test(next);
    const isHeading = isText && before === '' && line.length < 100 && (UNDERLINE.test(next) || labelsNext);
    const runsOn = /^\s*\p{Ll}/u.test(line) || (before.length >= WRAPPED && before.length < 200);
    if (isHeading) heading = line;
    else if (isText && last && before && runsOn && !ITEM.test(line)) last.text += ` ${line}`;
    else if (isText) paragraphs.push({ text: line, heading });
    before = isText ? line : '';
  }
  return paragraphs;
}
