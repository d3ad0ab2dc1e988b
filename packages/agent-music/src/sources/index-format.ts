import type { Track } from '@baton/state-contracts/music';

type Group = readonly [string, readonly Track[]];
type Maybe<T> = T | null;
type Row = [
  id: string,
  artist: string,
  title: string,
  tagList: number,
  ...figures: [year: Maybe<number>, popularity: Maybe<number>, energy: Maybe<number>, valence: Maybe<number>],
  ...rest: [album: Maybe<string>, featuring: Maybe<string>, plays: Maybe<number>, reissue: Maybe<boolean>],
];

/** The disk cache of a catalogue: a row per track, with each distinct list of tags written once. */
export function encodeGroups(groups: readonly Group[]): string {
  const lists = new Map<string, number>();
  const toRow = (track: Track): unknown[] => {
    const tags = JSON.stringify(track.tags);
    if (!lists.has(tags)) lists.set(tags, lists.size);
    const { id, artist, title, year, popularity, energy, valence, album, featuring, plays, reissue } = track;
    return [
      id,
      artist,
      title,
      lists.get(tags),
      year,
      popularity,
      energy,
      valence,
      album,
      featuring,
      plays,
      reissue,
    ];
  };
  const rows = JSON.stringify(groups.map(([key, tracks]) => [key, tracks.map(toRow)]));
  return `[[${[...lists.keys()].join(',')}],${rows}]`;
}

export function decodeGroups(text: string): Group[] {
  const [lists, groups] = JSON.parse(text) as [string[][], [string, Row[]][]];
  const toTrack = (row: Row): Track => ({
    id: row[0],
    artist: row[1],
    title: row[2],
    tags: lists[row[3]] ?? [],
    year: row[4] ?? undefined,
    popularity: row[5] ?? undefined,
    energy: row[6] ?? undefined,
    valence: row[7] ?? undefined,
    album: row[8] ?? undefined,
    featuring: row[9] ?? undefined,
    plays: row[10] ?? undefined,
    reissue: row[11] ?? undefined,
  });
  return groups.map(([key, rows]) => [key, rows.map(toTrack)]);
}
