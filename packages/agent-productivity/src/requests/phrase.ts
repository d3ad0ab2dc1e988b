/** A text that is read by taking parts out of it. */
export class Phrase {
  constructor(public rest: string) {}

  /** Takes out the first match, and returns it and its groups in lower case. */
  take(pattern: RegExp | string): (string | undefined)[] | undefined {
    const found = new RegExp(pattern, 'i').exec(this.rest);
    if (found) this.cut(found.index, found[0].length);
    return found?.map((group) => group?.toLowerCase());
  }

  /** Takes out a stretch, with the preposition that led up to it. */
  cut(index: number, length: number): void {
    const before = this.rest
      .slice(0, index)
      .replace(/(?:\b(?:on|at|for|from|in|by|due|of|the|between|during|around|starting)\s+)+$/i, '');
    this.rest = `${before} ${this.rest.slice(index + length).replace(/^'?s\b/, '')}`
      .replace(/\s+/g, ' ')
      .trim();
  }
}
