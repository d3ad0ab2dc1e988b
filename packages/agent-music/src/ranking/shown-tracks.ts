/** One list as the history keeps it, with its track ids end to end. */
export interface Showing {
  readonly at: Date;
  readonly ids: string;
}

const ID_LENGTH = 8;
const MAX_SHOWN = 2000;
const MAX_TARGET = 2000;

/** The ids in a packed string. */
export function unpackIds(packed: string): Set<string> {
  const ids = new Set<string>();
  for (let at = 0; at < packed.length; at += ID_LENGTH) ids.add(packed.slice(at, at + ID_LENGTH));
  return ids;
}

/** The showings that have not expired. */
export function unexpired(history: readonly Showing[], now: Date, hours: number): Showing[] {
  const oldest = now.getTime() - hours * 3_600_000;
  return history.filter(({ at }) => at.getTime() > oldest);
}

/** The history with one more showing, cut to the latest 2,000 tracks. */
export function recordShowing(history: readonly Showing[], ids: readonly string[], at: Date): Showing[] {
  const kept: Showing[] = [];
  let room = MAX_SHOWN * ID_LENGTH;
  for (const showing of [...history, { at, ids: ids.join('') }].reverse()) {
    if (room === 0) break;
    const fitting = showing.ids.slice(-room);
    if (fitting) kept.push({ at: showing.at, ids: fitting });
    room -= fitting.length;
  }
  return kept.reverse();
}

/** How many candidates to look for. It grows with what was shown, so that a follow-up still has a choice. */
export function candidateTarget(shown: number, followsArtist: boolean): number {
  if (shown === 0) return 100;
  return Math.min(MAX_TARGET, followsArtist ? Math.max(300, 7 * shown) : Math.max(200, 10 * shown));
}
