import type { Passage } from './passages.js';

/** One line of a page: its height above the foot, and the size of its type. */
export interface Line {
  text: string;
  size: number;
  readonly y: number;
}

/** Type this much larger than the body's is a heading. */
const HEADING_SIZE = 1.12;
/** A gap of this many times the type's size starts a paragraph. */
const PARAGRAPH_GAP = 1.55;
const CONTENTS_ENTRY = /(?:\. ?){5}\s*[\divx]+$/;

/** Joins lines into paragraphs under their headings, without running heads and tables of contents. */
export function paragraphsOf(pages: readonly (readonly Line[])[]): Passage[] {
  const body = commonest(pages.flat(), ({ size }) => Math.round(size));
  const isRunning = runningHeads(pages);
  const paragraphs: { text: string; page: number; heading?: string }[] = [];
  let heading: string | undefined;
  for (const [at, lines] of pages.entries()) {
    const kept = lines.filter((line) => !isRunning(line) && !CONTENTS_ENTRY.test(line.text));
    const isLarge = (line?: Line): boolean =>
      (line?.size ?? 0) > body * HEADING_SIZE && /\p{L}{2}/u.test(line?.text ?? '');
    for (const [row, line] of kept.entries()) {
      const above = kept[row - 1];
      const gap = above ? above.y - line.y : 0;
      const runsOn = gap > 0 && gap < line.size * PARAGRAPH_GAP && isLarge(above) === isLarge(line);
      const last = paragraphs.at(-1);
      // Large type is kept as text too, since on a slide or a cover it may be all there is.
      if (isLarge(line)) heading = runsOn ? `${heading} ${line.text}` : line.text;
      if (last && runsOn) Object.assign(last, { text: joinLines(last.text, line.text), heading });
      else paragraphs.push({ text: line.text, page: at + 1, heading });
    }
  }
  return paragraphs.filter(
    ({ text, heading, page }, at) =>
      text !== heading || paragraphs[at + 1]?.heading !== heading || paragraphs[at + 1]?.page !== page,
  );
}

function joinLines(text: string, next: string): string {
  return /\p{Ll}-$/u.test(text.slice(-2)) && /^\p{Ll}/u.test(next)
    ? text.slice(0, -1) + next
    : `${text} ${next}`;
}

/** A first or last line that most pages repeat apart from its numbers, or that counts the pages at one end. */
function runningHeads(pages: readonly (readonly Line[])[]): (line: Line) => boolean {
  const shapes = new Map<Line, string[]>();
  for (const [at, lines] of pages.entries()) {
    for (const line of (lines.length > 4 ? [lines[0], lines.at(-1)] : []) as Line[]) {
      const offsets = (line.text.match(/^\d+(?= )|(?<= )\d+$/g) ?? []).map((number) => Number(number) - at);
      shapes.set(
        line,
        [line.text.replace(/\d+/g, '#'), ...offsets].map((shape) => `${Math.round(line.y)} ${shape}`),
      );
    }
  }
  const counts = new Map<string, number>();
  for (const shape of [...shapes.values()].flat()) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  return (line) =>
    shapes.get(line)?.some((shape) => (counts.get(shape) ?? 0) > Math.max(3, pages.length / 2)) ?? false;
}

function commonest(lines: readonly Line[], measure: (line: Line) => number): number {
  const characters = new Map<number, number>();
  for (const line of lines)
    characters.set(measure(line), (characters.get(measure(line)) ?? 0) + line.text.length);
  return [...characters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
