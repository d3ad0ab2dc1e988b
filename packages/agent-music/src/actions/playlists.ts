import { type Block, defineAction } from '@baton/kit';
import { playlists } from '@baton/state-contracts/music';
import { z } from 'zod';
import { playlistName } from '../requests/read-playlist.js';
import { trackItem } from './recommend-reply.js';

export const playlistKey = (name: string): string => name.normalize('NFC').toLowerCase();

export const showPlaylists = defineAction({
  name: 'playlists',
  description: 'List the saved playlists, or show the tracks of one',
  examples: [
    'show my playlists',
    'what playlists do I have',
    'list the playlists I saved',
    'play my Road Trip playlist',
    'open the playlist called Sunday',
    'which songs are on my gym playlist',
    'start my playlist',
  ],
  input: z.object({ name: z.string().optional() }),
  output: z.object({
    playlists: z.array(z.object({ name: z.string(), count: z.int() })),
    asked: z.string().optional(),
    tracks: z.array(z.object({ id: z.string(), artist: z.string(), title: z.string() })),
  }),
  read: (text) => ({ name: playlistName(text) }),
  async claim(text, { records }) {
    if (!/\bplay ?list\b/i.test(text) || /\b(?:save|export|add|put(?! on))\b/i.test(text)) return 0;
    const name = playlistName(text);
    return name && (await records(playlists).get(playlistKey(name))) ? 0.97 : 0;
  },

  async run({ input, records }) {
    const all = [];
    for await (const { value } of records(playlists).scan()) all.push(value);
    const one = all.find(({ name }) => playlistKey(name) === playlistKey(input.name ?? ''));
    return {
      playlists: all.map(({ name, tracks }) => ({ name, count: tracks.length })),
      asked: one?.name ?? input.name,
      tracks: one?.tracks ?? [],
    };
  },

  present({ playlists, asked, tracks }): Block[] {
    if (tracks.length > 0) return [{ type: 'list', title: asked, items: tracks.map(trackItem) }];
    if (playlists.length === 0) {
      const text = 'You have no saved playlists. Ask for some music, then say "save these as a playlist".';
      const buttons = asked ? [{ label: `Find ${asked} music`, message: `Find ${asked} music` }] : [];
      return [{ type: 'text', text, buttons }];
    }
    const rows = playlists.map(({ name, count }) => [name, String(count)]);
    const table: Block = {
      type: 'table',
      columns: [{ label: 'Playlist' }, { label: 'Tracks', align: 'right' }],
      rows,
    };
    return asked ? [{ type: 'text', text: `You have no playlist called "${asked}".` }, table] : [table];
  },
});
