import type { Message } from '../api/shapes.js';

/** What became of the buttons in one reply's lists. */
export interface Offer {
  /** A later list sends the same words, so "number 1" would now mean something else. */
  readonly isReplaced: boolean;
  /** The messages of its buttons that the person sent while it stood, in order. */
  readonly taken: readonly string[];
}

/** By message id. */
export function offersIn(messages: readonly Message[]): ReadonlyMap<string, Offer> {
  const offers = new Map<string, { isReplaced: boolean; taken: string[] }>();
  const offeredBy = new Map<string, string>();
  for (const { id, type, content, blocks = [] } of messages) {
    const standing = type === 'human' ? offers.get(offeredBy.get(content) ?? '') : undefined;
    if (standing && !standing.isReplaced) standing.taken.push(content);
    offers.set(id, { isReplaced: false, taken: [] });
    const items = blocks.flatMap((block) => (block.type === 'list' ? block.items : []));
    for (const { message } of items.flatMap(({ buttons = [] }) => buttons)) {
      const earlier = offeredBy.get(message) ?? id;
      const replaced = earlier === id ? undefined : offers.get(earlier);
      if (replaced) replaced.isReplaced = true;
      offeredBy.set(message, id);
    }
  }
  return offers;
}
