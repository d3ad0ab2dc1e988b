import { type Block, defineAction } from '@baton/kit';
import { z } from 'zod';
import { playlistName, savedNameIn } from '../requests/read-playlist.js';
import { anyOf, phrases } from '../requests/remainder.js';
import { trackItem } from './recommend-reply.js';
import {
  asLastList,
  countOf,
  currentPlaylist,
  entry,
  loadPlaylists,
  playlistCalled,
  savedNames,
} from './saved-playlists.js';
import { ThreadState } from './state.js';

const OPENS = new RegExp(
  `^${anyOf(`open(?: up)?|show(?: me)?|play|put on|load|(?:pull|bring) up|view|list|(?:let me |can i )?see|what(?:'?s| is| was)(?: left)? (?:in|on)
    |(?:what|which|how many) (?:songs|tracks) (?:are|do i have) (?:in|on)`)} (?:my |the )?(.+?)(?: again| now)?\\W*$`,
  'i',
);
const CHANGES = phrases(
  'save|export|download|add|put(?! on)|make|create|build|remove|delete|rename|take|like|similar',
);
const ALL = /\bplay ?lists\b/i;
const POINTS = /^(?:it|that|there|(?:that |this )?play ?list)$/i;
const DAY = /^(?:\w+day|tomorrow|tonight|weekend)\b/i;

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
    tracks: z.array(entry),
  }),
  state: ThreadState,
  async read(text, scope) {
    if (ALL.test(text)) return {};
    const isPointed = POINTS.test(OPENS.exec(text)?.[1] ?? '');
    return {
      name: isPointed
        ? currentPlaylist(scope)
        : (savedNameIn(text, await savedNames(scope)) ?? playlistName(text)),
    };
  },
  async claim(text, scope) {
    const opened = text.length > 200 ? undefined : OPENS.exec(text)?.[1];
    const isSaid = /\bplay ?lists?\b/i.test(text);
    if (
      ALL.test(text) &&
      /\b(?:my|i|i'?ve|saved)\b|^(?:\w+ )?play ?lists\W*$/i.test(text) &&
      !/^(?:delete|remove|add)/i.test(text)
    )
      return 0.96;
    if (!(opened || isSaid) || CHANGES.test(text.replace(opened ?? '', ''))) return 0;
    if (opened && POINTS.test(opened) && isSaid) return 0.97;
    if (opened && POINTS.test(opened)) return scope.previous?.isLatest && currentPlaylist(scope) ? 0.97 : 0;
    const name = savedNameIn(text, await savedNames(scope));
    if (isSaid) return name ? 0.97 : /\bmy (?:\S+ ){0,4}play ?list\b/i.test(text) ? 0.8 : 0;
    // "What's on Sunday" is for the calendar, whatever a playlist is called.
    return name?.length === opened?.length &&
      !(DAY.test(name ?? '') && /^what\S* (?:is )?on|^show/i.test(text))
      ? 0.97
      : 0;
  },

  async run(step) {
    const { name } = step.input;
    const all = await loadPlaylists(step);
    const one = name ? playlistCalled(name, all) : undefined;
    if (one) step.state.last = await asLastList(one, step);
    return {
      playlists: all.map(({ name, tracks }) => ({ name, count: tracks.length })),
      asked: one?.name ?? name,
      tracks: one?.tracks ?? [],
    };
  },

  present({ playlists, asked, tracks }): Block[] {
    if (tracks.length > 0)
      return [{ type: 'list', title: `${asked} (${countOf(tracks.length)})`, items: tracks.map(trackItem) }];
    if (playlists.some(({ name }) => name === asked)) return [{ type: 'text', text: `"${asked}" is empty.` }];
    if (playlists.length === 0) {
      const text = 'You have no saved playlists. Ask for some music, then say "save these as a playlist".';
      const buttons = asked ? [{ label: `Find ${asked} music`, message: `Find ${asked} music` }] : [];
      return [{ type: 'text', text, buttons }];
    }
    const rows = playlists.map(({ name, count }) => [name, String(count)]);
    const text = asked
      ? `You have no playlist called "${asked}".`
      : `You have ${rows.length} ${rows.length === 1 ? 'playlist' : 'playlists'}.`;
    return [
      { type: 'text', text },
      { type: 'table', columns: [{ label: 'Playlist' }, { label: 'Tracks', align: 'right' }], rows },
    ];
  },
});
