/** Left where a pattern took words out, so that the words on either side do not join into one name. */
export const GAP = ' ¦ ';

/** Text that shrinks as patterns take what they understand. */
export class Remainder {
  constructor(public text: string) {}

  take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.text);
    if (match)
      this.text = this.text.slice(0, match.index) + GAP + this.text.slice(match.index + match[0].length);
    return match;
  }
}

/** One group of alternatives, from a list that is broken over lines. */
export function anyOf(alternatives: string): string {
  return `(?:${alternatives.replace(/\n\s*/g, '')})`;
}

/** A pattern for any of these phrases as whole words, in any case. */
export function phrases(alternatives: string): RegExp {
  return new RegExp(`\\b${anyOf(alternatives)}(?!\\w)`, 'i');
}
