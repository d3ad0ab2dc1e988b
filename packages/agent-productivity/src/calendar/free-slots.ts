/** The gaps of at least `shortest` that the busy spans leave in a window. All are instants or their differences. */
export function freeSlots(
  busy: readonly (readonly [number, number])[],
  [from, to]: readonly [number, number],
  shortest: number,
): [number, number][] {
  const slots: [number, number][] = [];
  let free = from;
  for (const [start, end] of [
    ...busy.toSorted((a, b) => a[0] - b[0]),
    [to, Number.POSITIVE_INFINITY] as const,
  ]) {
    if (end <= start) continue;
    if (Math.min(start, to) - free >= shortest) slots.push([free, Math.min(start, to)]);
    free = Math.max(free, end);
  }
  return slots;
}
