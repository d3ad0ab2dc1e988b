import { positionsIn } from './positions.js';
import { playlistName, savedNameIn, tidyName } from './read-playlist.js';
import { anyOf } from './remainder.js';

/** What a message that changes a playlist, or the last list, says. */
export interface PlaylistEdit {
  change: 'remove' | 'rename' | 'delete';
  name?: string;
  newName?: string;
  positions?: readonly number[];
  /** The title or the artist of what to remove. */
  song?: string;
}

const REMOVING = anyOf(
  `remove|delete|drop|take|get rid of|lose|ditch|scrap|cut|bin|erase|trash|kick|pull|chuck out|leave out|throw (?:out|away)|get|i do ?n'?o?t want(?=.* (?:in|on) )`,
);
const REMOVES = new RegExp(
  `^(?:(?:no|yes|yeah|and|but|now|also|i want to|i'?d like to|let'?s|can (?:i|we)),? )*(${REMOVING}) (?:(?:out|off|away) )?(.+)`,
  'i',
);
const WHERE =
  / (?:from|off(?: of)?|out of|on|in) (?=(?:my|the|that|this|our) .*\b(?:play ?)?list\b|(?:it|there|that|this)\W*$)| (?:off|out)\W*$/i;
const RENAMES = [
  /\b(?:rename|retitle|change the (?:name|title)(?: of)?|change(?=.* (?:name|title) to ))\b(.*?) (?:to|as) (.+)/i,
  /^(?:no,? )?(?:call|name|rename) (it|that|(?:my|the|that) (?:.+ )?play ?list) (.+)/i,
  /^(?:rename|change the name of) (.+)()$/i,
];
const POINTS = /^(?:it|that|this|(?:the|that|this|my) (?:whole |last )?(?:play ?list|one))?$/i;

/** The change that a message asks for, given the names of the saved playlists. */
export function readPlaylistEdit(message: string, saved: readonly string[]): PlaylistEdit | undefined {
  const text = message.slice(0, 300).replace(/\s+/g, ' ').trim();
  const nameIn = (said: string): string | undefined =>
    POINTS.test(said.trim())
      ? undefined
      : (savedNameIn(said, saved) ?? (/play ?list/i.test(said) ? playlistName(said) : undefined));

  const [, old, renamed = ''] = RENAMES.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (old !== undefined) {
    const name =
      nameIn(old) ??
      (POINTS.test(old.trim()) || /play ?list|\bname\b/i.test(old) ? undefined : tidyName(old));
    return { change: 'rename', name, newName: tidyName(renamed) };
  }
  const [, verb = '', rest] = REMOVES.exec(text) ?? [];
  if (!rest || (/^(?:take|get|pull)$/i.test(verb) && !/\b(?:off|out)\b/i.test(text))) return undefined;
  const named = [...rest.matchAll(/ (?:from|off(?: of)?|out of|on|in) /gi)].findLast(({ index }) =>
    nameIn(rest.slice(index)),
  );
  const at = WHERE.exec(rest)?.index ?? named?.index;
  const what = tidyName(rest.slice(0, at)) ?? '';
  const name =
    at === undefined
      ? undefined
      : nameIn(rest.slice(at).replace(/^ (?:from|off of|off|out of|out|on|in)/i, ''));
  const isWhole =
    /play ?list/i.test(what) ||
    savedNameIn(what, saved)?.length === what.replace(/^(?:my|the) /i, '').length ||
    /^(?:it|that)$/i.test(what);
  if (at === undefined && isWhole) return { change: 'delete', name: nameIn(what) };
  const positions = positionsIn(what);
  return positions.length > 0
    ? { change: 'remove', name, positions }
    : { change: 'remove', name, song: what };
}
