import { defineRequest } from '@baton/kit';
import { z } from 'zod';
import { tidyName } from '../requests/read-playlist.js';
import { readPlaylistEdit } from '../requests/read-playlist-edit.js';
import { FORMATS } from '../sources/playlist-formats.js';
import { tracksCalled } from './last-shown.js';
import { entry } from './saved-playlists.js';

export const name = z.string().trim().min(1).max(200);
export const format = z.enum(FORMATS);
export const draft = z.object({ name, format, tracks: z.array(entry).min(1) });

export const whichName = defineRequest({ name: 'playlist-name', kind: 'clarification', schema: name });

const LEAD = /^(?:(?:no|yes|yeah|ok|okay|actually|wait|but|and|just|let'?s)[, ]+)*/i;

/** The name in an answer such as "call it Gym". */
export function nameGiven(answer: string): string {
  return (
    tidyName(answer.replace(/^(?:(?:just|let'?s) )?(?:call it|name it|save it as|how about) /i, '')) ?? answer
  );
}

/** Before it is saved, a playlist can get another name or format, or lose tracks. */
export const approval = defineRequest({
  name: 'save-playlist',
  kind: 'confirmation',
  schema: draft,
  revise(answer, args) {
    const text = answer.trim().replace(LEAD, '');
    const asked = /^(?:make it|as|in|use|save (?:it )?as) (?:an? )?(m3u|jspf|csv)\b/i.exec(text)?.[1];
    if (asked) return { ...args, format: format.parse(asked.toLowerCase()) };
    const edit = readPlaylistEdit(
      text.replace(/^(?:without|minus|except|not|skip) /i, 'remove ').replace(/^save it as /i, 'call it '),
      [args.name],
    );
    if (!edit || (edit.name && edit.name !== args.name)) return undefined;
    if (edit.newName) return { ...args, name: edit.newName };
    const at = edit.positions ?? [];
    const gone = edit.song
      ? tracksCalled(edit.song, args.tracks)
      : at.map((one) => args.tracks.at(one > 0 ? one - 1 : one));
    const tracks = args.tracks.filter((track) => !gone.includes(track));
    return tracks.length > 0 && tracks.length < args.tracks.length ? { ...args, tracks } : undefined;
  },
});
