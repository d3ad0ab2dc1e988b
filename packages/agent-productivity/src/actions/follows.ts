import type { Reading } from '@baton/kit';

/** Whether the thread's latest answer came from one of these actions. */
export const follows = ({ previous }: Reading, ...actions: string[]): boolean =>
  Boolean(previous?.isLatest && actions.includes(previous.action));
