import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  ask,
  confirm,
  decline,
  defineAction,
  defineEffect,
  defineRequest,
  effect,
  type Scope,
} from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { playlists } from '@baton/state-contracts/music';
import { z } from 'zod';
import { trackAt } from '../requests/follow-up.js';
import { readPlaylistRequest } from '../requests/read-playlist.js';
import { FORMATS, fileStem, formatPlaylist } from '../sources/playlist-formats.js';
import { playlistKey } from './playlists.js';
import { ThreadState } from './state.js';

const name = z.string().trim().min(1).max(200);
const format = z.enum(FORMATS);
const playlist = z.object({
  name,
  format,
  tracks: z.array(z.object({ id: z.string(), artist: z.string(), title: z.string() })).min(1),
});

const whichName = defineRequest({ name: 'playlist-name', kind: 'clarification', schema: name });
const approval = defineRequest({
  name: 'save-playlist',
  kind: 'confirmation',
  schema: playlist,
  revise(text, args) {
    const renamed =
      /^(?:no,? )?(?:call it|name it|rename it(?: to)?) ["“]?(.{1,200}?)["”]?(?: instead)?\.?$/i.exec(
        text.trim(),
      );
    if (renamed?.[1]) return { ...args, name: renamed[1] };
    const asked = /^(?:no,? )?(?:make it|as|in|use) (?:an? )?(m3u|jspf|csv)\b/i.exec(text.trim())?.[1];
    return asked ? { ...args, format: format.parse(asked.toLowerCase()) } : undefined;
  },
});
const writePlaylist = defineEffect({ name: 'write-playlist', schema: z.object({ file: z.string() }) });

const fileOf = (scope: Scope, args: { name: string; format: string }): string =>
  join(scope.exportDir, `${fileStem(args.name)}.${args.format}`);

export const savePlaylist = defineAction({
  name: 'save-playlist',
  description:
    'Save the tracks just shown as a playlist file (M3U, JSPF or CSV), or add them to a saved playlist',
  examples: [
    'Save these as a playlist called Road Trip',
    'save this playlist',
    'make a playlist out of those tracks',
    'export these songs as CSV',
    'download the list as an m3u file',
    'add this song to my workout playlist',
    'put number 3 on my party playlist',
    'keep these tracks in a new playlist named Sunday',
    'export my Focus playlist as JSPF',
  ],
  input: z.object({
    name: name.optional(),
    format: format.optional(),
    position: z.int().optional().describe('One track of the last list, from 1; all of them when left out'),
    from: z
      .enum(['last-list', 'saved', 'both'])
      .optional()
      .describe('`both` adds the last list to a saved playlist'),
  }),
  output: z.object({ name: z.string(), format, file: z.string(), tracks: playlist.shape.tracks }),
  state: ThreadState,
  requests: [whichName, approval],
  effects: [writePlaylist],
  read: readPlaylistRequest,
  claim(text, { previous }) {
    if (
      /\b(?:save|export|add|put|turn|make|create)\b.*\b(?:th(?:is|ese|ose|at|em)|it|number \d+)\b.*\bplay ?list\b/i.test(
        text,
      )
    )
      return 0.97;
    return previous?.isLatest &&
      /^(?:please )?(?:save|export) (?:th(?:ese|ose|em)|it|as|the list)\b/i.test(text)
      ? 0.95
      : 0;
  },

  async run(step) {
    const { position, from = 'last-list', format = 'm3u' } = step.input;
    const shown = step.state.last?.tracks ?? [];
    if (from !== 'saved' && shown.length === 0) {
      throw new BatonError('nothing_to_save', 'There are no tracks to save yet.', {
        hint: 'Ask for some music first, then say "save these as a playlist".',
      });
    }
    const asked =
      step.input.name ?? (await ask(whichName, { question: 'What should the playlist be called?' }));
    const records = step.records(playlists);
    const saved = from === 'last-list' ? undefined : await records.get(playlistKey(asked));
    if (from === 'saved' && !saved) {
      throw new BatonError('unknown_playlist', `You have no playlist called "${asked}".`, {
        hint: 'Say "show my playlists" to see them.',
      });
    }
    const added = from === 'saved' ? [] : position === undefined ? shown : [trackAt(shown, position)];
    const all = [...(saved?.tracks ?? []), ...added].map(({ id, artist, title }) => ({ id, artist, title }));
    const tracks = [...new Map(all.map((track) => [track.id, track])).values()];

    const args = await confirm(approval, {
      args: { name: saved?.name ?? asked, format, tracks },
      async question(args) {
        const exists = existsSync(fileOf(step, args)) || (await records.get(playlistKey(args.name)));
        const count = args.tracks.length === 1 ? '1 track' : `${args.tracks.length} tracks`;
        return [
          `Save ${count} as the playlist "${args.name}" (${args.format.toUpperCase()})?` +
            (exists ? ' This replaces the one of that name.' : ''),
          ...args.tracks.map(({ artist, title }, at) => `${at + 1}. ${artist} – ${title}`),
        ].join('\n');
      },
    });
    if (!args) return decline('All right, the playlist was not saved.');

    const { file } = await effect(writePlaylist, {
      description: `write the playlist "${args.name}"`,
      async run(id) {
        const file = fileOf(step, args);
        const partial = join(step.exportDir, `.${id}.partial`);
        await mkdir(step.exportDir, { recursive: true });
        await writeFile(partial, await formatPlaylist(args, args.format));
        await rename(partial, file);
        await records.update(playlistKey(args.name), () => ({
          name: args.name,
          tracks: args.tracks,
          savedAt: step.now(),
        }));
        return { file };
      },
      // The same bytes go to the same path, so doing it again after a crash leaves one whole file.
      check: async () => 'absent',
    });
    return { ...args, file };
  },

  present: ({ name, file, tracks }) => [
    {
      type: 'text',
      text: `Saved "${name}" (${tracks.length} ${tracks.length === 1 ? 'track' : 'tracks'}) to ${file}`,
    },
  ],
});
