import { ask, type Block, confirm, decline, defineAction, defineRequest, type Reading } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { playlists } from '@baton/state-contracts/music';
import { z } from 'zod';
import { type PlaylistEdit, readPlaylistEdit } from '../requests/read-playlist-edit.js';
import { isListed, tracksToRemove } from './last-shown.js';
import { trackItem } from './recommend-reply.js';
import {
  asLastList,
  countOf,
  currentPlaylist,
  entry,
  meantPlaylist,
  type Playlist,
  playlistKey,
  savedNames,
  toEntry,
  whichPlaylist,
} from './saved-playlists.js';
import { ThreadState } from './state.js';

const name = z.string().trim().min(1).max(200);
const change = z.enum(['remove', 'rename', 'delete']);
const whichName = defineRequest({ name: 'new-playlist-name', kind: 'clarification', schema: name });
const approval = defineRequest({ name: 'delete-playlist', kind: 'confirmation', schema: z.object({ name }) });
const PLAYLIST = /\bplay ?list\b/i;

async function claimEdit(text: string, scope: Reading): Promise<number> {
  if (!readPlaylistEdit(text, []) || /\b(?:favou?rites|likes)\b(?! play)/i.test(text)) return 0;
  if (PLAYLIST.test(text)) return 0.98;
  const saved = await savedNames(scope);
  const edit = readPlaylistEdit(text, saved);
  const follows = scope.previous?.isLatest === true;
  const isOtherList = /\b(?:my|the) \S+ list\b|\bmy list\b/i.test(text);
  if (!edit || isOtherList) return 0;
  // A playlist may share its name with an event or a list, so its name alone is not enough to delete it.
  if (edit.name)
    return saved.includes(edit.name)
      ? follows || edit.positions || edit.change === 'rename'
        ? 0.98
        : 0.7
      : 0;
  if (!follows) return 0;
  if (edit.positions) return 0.98;
  if (currentPlaylist(scope)) return !edit.song || isListed(edit.song, scope) ? 0.98 : 0;
  // "Drop the Eagles" after a search is that search without them, and only a title is one track.
  return edit.song && isListed(edit.song, scope, 'title') ? 0.98 : 0;
}

async function rename(playlist: Playlist, newName: string, step: Reading): Promise<void> {
  const [from, to] = [playlistKey(playlist.name), playlistKey(newName)];
  const records = step.records(playlists);
  if (from !== to && (await records.get(to))) {
    throw new BatonError('playlist_exists', `You already have a playlist called "${newName}".`, {
      hint: 'Choose another name, or delete that one first.',
    });
  }
  const renamed = { name: newName, tracks: playlist.tracks, savedAt: step.now() };
  await records.update(new Set([from, to]), (_, key) => (key === to ? renamed : undefined));
}

export const editPlaylist = defineAction({
  name: 'edit-playlist',
  description: 'Take tracks off a saved playlist or the last list of tracks, or rename or delete a playlist',
  examples: [
    'remove track 2 from my Focus playlist',
    'take that song off the playlist',
    'rename my gym playlist to Lifting',
    'delete the playlist called Sunday',
  ],
  input: z.object({
    change,
    name: z.string().optional().describe('The playlist; the one last spoken of when left out'),
    newName: name.optional(),
    positions: z.array(z.int()).optional().describe('The tracks to remove, from 1; -1 for the last'),
    song: z.string().optional().describe('The title or the artist of what to remove'),
  }),
  output: z.object({ change, name: z.string().optional(), removed: z.array(entry), tracks: z.array(entry) }),
  state: ThreadState,
  requests: [whichPlaylist, whichName, approval],
  read: async (text, scope): Promise<PlaylistEdit> =>
    readPlaylistEdit(text, await savedNames(scope)) ?? { change: 'remove' },
  claim: claimEdit,

  async run(step) {
    const { input, state } = step;
    const { change } = input;
    if (
      change === 'remove' &&
      state.last &&
      !input.name &&
      !currentPlaylist(step) &&
      !PLAYLIST.test(step.text)
    ) {
      const removed = tracksToRemove(input, state.last.tracks);
      const tracks = state.last.tracks.filter((track) => !removed.includes(track));
      state.last = tracks.length > 0 ? { ...state.last, tracks } : null;
      return { change, removed: removed.map(toEntry), tracks: tracks.map(toEntry) };
    }
    const playlist = await meantPlaylist(input.name, step);
    const records = step.records(playlists);
    if (change === 'rename') {
      const newName =
        input.newName ?? (await ask(whichName, { question: `What should "${playlist.name}" be called?` }));
      await rename(playlist, newName, step);
      return { change, name: newName, removed: [], tracks: playlist.tracks };
    }
    if (change === 'delete') {
      const question = `Delete the playlist "${playlist.name}" (${countOf(playlist.tracks.length)})?`;
      const args = await confirm(approval, { args: { name: playlist.name }, question });
      if (!args) return decline('All right, the playlist is kept.');
      await records.update(playlistKey(args.name), () => undefined);
      return { change, name: args.name, removed: playlist.tracks, tracks: [] };
    }
    const removed = tracksToRemove(input, playlist.tracks);
    const without = (all: Playlist['tracks']): Playlist['tracks'] =>
      all.filter(({ id }) => !removed.some((one) => one.id === id));
    await records.update(
      playlistKey(playlist.name),
      (kept) => kept && { ...kept, tracks: without(kept.tracks) },
    );
    const tracks = without(playlist.tracks);
    state.last = await asLastList({ ...playlist, tracks }, step);
    return { change, name: playlist.name, removed, tracks };
  },

  present({ change, name, removed, tracks }): Block[] {
    if (change === 'delete')
      return [{ type: 'text', text: `Deleted the playlist "${name}". Files exported from it are kept.` }];
    const note: Block[] = name
      ? [{ type: 'text', text: `Say "export my ${name} playlist" for a new file.`, tone: 'note' }]
      : [];
    if (change === 'rename')
      return [{ type: 'text', text: `The playlist is now called "${name}".` }, ...note];
    const what =
      removed.length > 2
        ? countOf(removed.length)
        : removed.map(({ title, artist }) => `${title} by ${artist}`).join(' and ');
    const left: Block[] = tracks.length > 0 ? [{ type: 'list', items: tracks.map(trackItem) }] : [];
    return [{ type: 'text', text: `Took ${what} off ${name ? `"${name}"` : 'the list'}.` }, ...left, ...note];
  },
});
