/** Where a piece of a text starts and ends. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const BOUNDARY = /\n|(?<=[.!?]["'”’)\]]{0,2}(?:\[\w{1,3}\]){0,4}) +(?=[^\p{Ll}\s])|(?<=[。！？])/gu;
const ABBREVIATION =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Rev|No|Fig|Inc|Ltd|Co|vs?|ca?|cf|al|approx|e\.g|i\.e)\.$/u;
const MAX_SENTENCE = 600;

/** The sentences of a text. A line break always ends one, and one that runs on is cut at a space. */
export function sentencesOf(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  const close = (end: number, next: number): void => {
    while (end - start > MAX_SENTENCE) {
      const space = text.slice(start, start + MAX_SENTENCE).lastIndexOf(' ');
      spans.push({ start, end: start + (space > 0 ? space : MAX_SENTENCE) });
      start += space > 0 ? space + 1 : MAX_SENTENCE;
    }
    if (end > start) spans.push({ start, end });
    start = next;
  };
  for (const { index, 0: gap } of text.matchAll(BOUNDARY)) {
    const isAbbreviated = gap !== '\n' && ABBREVIATION.test(text.slice(Math.max(0, index - 9), index));
    if (!isAbbreviated) close(index, index + gap.length);
  }
  close(text.length, text.length);
  return spans;
}
