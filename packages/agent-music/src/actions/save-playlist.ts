import { existsSync, statSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  ask,
  confirm,
  decline,
  defineAction,
  defineEffect,
  effect,
  type Reading,
  type Scope,
} from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { playlists } from '@baton/state-contracts/music';
import { z } from 'zod';
import { type LastList, trackAt } from '../requests/follow-up.js';
import { type PlaylistRequest, readPlaylistRequest } from '../requests/read-playlist.js';
import { FORMATS, fileStem, formatPlaylist } from '../sources/playlist-formats.js';
import { tracksCalled } from './last-shown.js';
import { ambiguousArtist, loadRatings, openLookup } from './lookup.js';
import { namedSubject } from './pointed-track.js';
import { claimSave } from './save-claim.js';
import { approval, draft, format, name, nameGiven, whichName } from './save-requests.js';
import {
  countOf,
  currentPlaylist,
  type Entry,
  loadPlaylists,
  meantPlaylist,
  playlistCalled,
  playlistKey,
  savedNames,
  toEntry,
  whichPlaylist,
} from './saved-playlists.js';
import { ThreadState } from './state.js';

const writePlaylist = defineEffect({ name: 'write-playlist', schema: z.object({ file: z.string() }) });

const fileOf = (scope: Scope, args: { name: string; format: string }): string =>
  join(scope.exportDir, `${fileStem(args.name)}.${args.format}`);

/** The format in which a playlist was last written, if its file is still there. */
function lastFormat(scope: Scope, name: string): (typeof FORMATS)[number] | undefined {
  const writtenAt = (format: string): number =>
    statSync(fileOf(scope, { name, format }), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return FORMATS.filter(writtenAt).sort((a, b) => writtenAt(b) - writtenAt(a))[0];
}

/** The tracks that a request saves: a song that it names, the liked ones, or some or all of the last list. */
async function chosenTracks(
  request: Omit<PlaylistRequest, 'from'>,
  last: LastList | null,
  scope: Scope,
): Promise<readonly Entry[]> {
  const { song, liked, position, also = [], except = [] } = request;
  const shown = last?.tracks ?? [];
  if (liked) return (await loadRatings(scope)).flatMap((rating) => (rating.liked && rating.track) || []);
  if (song) {
    const listed = tracksCalled(song, shown);
    if (listed.length > 0) return listed;
    const subject = await namedSubject(song, last, openLookup(scope, []));
    return 'track' in subject ? [subject.track] : [];
  }
  if (shown.length === 0) return [];
  const at = (one: number): Entry => trackAt(shown, one);
  return position === undefined
    ? shown.filter((track) => !except.map(at).includes(track))
    : [position, ...also].map(at);
}

/** The name in the request that made the last list, as in "make a jazz playlist called Late". */
function offeredName({ previous }: Reading): string | undefined {
  const offered = previous?.data.saveAs;
  return typeof offered === 'string' ? offered : undefined;
}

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
    also: z.array(z.int()).optional().describe('Further tracks of the last list'),
    except: z.array(z.int()).optional().describe('Tracks of the last list to leave out'),
    song: z.string().optional().describe('One song by its title, instead of the last list'),
    liked: z.boolean().optional().describe('The liked tracks, instead of the last list'),
    from: z
      .enum(['last-list', 'saved', 'both'])
      .optional()
      .describe('`both` adds the last list to a saved playlist'),
  }),
  output: z.object({ name: z.string(), format, file: z.string(), tracks: draft.shape.tracks }),
  state: ThreadState,
  requests: [whichName, approval, whichPlaylist, ambiguousArtist],
  effects: [writePlaylist],
  read: async (text, scope) => readPlaylistRequest(text, await savedNames(scope)),
  claim: claimSave,

  async run(step) {
    // Just after a playlist is saved or shown, "export it" is that playlist.
    const isCurrent =
      !step.input.name && !step.input.from && step.input.position === undefined && currentPlaylist(step);
    const from = isCurrent ? 'saved' : (step.input.from ?? 'last-list');
    const added = from === 'saved' ? [] : await chosenTracks(step.input, step.state.last, step);
    const known = await loadPlaylists(step);
    const isMeant =
      from === 'saved' ||
      (from === 'both' && !step.input.name && known.length > 0 && !/\ba (?:new )?play/i.test(step.text));
    const meant = isMeant ? await meantPlaylist(step.input.name, step) : undefined;
    if (added.length === 0 && (from !== 'saved' || meant?.tracks.length === 0)) {
      throw new BatonError('nothing_to_save', 'There are no tracks to save yet.', {
        hint: 'Ask for some music first, then say "save these as a playlist".',
      });
    }
    const asked =
      meant?.name ??
      step.input.name ??
      offeredName(step) ??
      nameGiven(await ask(whichName, { question: 'What should the playlist be called?' }));
    const records = step.records(playlists);
    const saved = from === 'last-list' ? undefined : playlistCalled(asked, known);
    const all = [...(saved?.tracks ?? []), ...added].map(toEntry);
    const tracks = [...new Map(all.map((track) => [track.id, track])).values()];
    if (from === 'both' && tracks.length === saved?.tracks.length)
      return decline(`That is already on "${saved.name}".`);

    const format = step.input.format ?? (saved && lastFormat(step, saved.name)) ?? 'm3u';
    const args = await confirm(approval, {
      args: { name: saved?.name ?? asked, format, tracks },
      async question(args) {
        const kept = await records.get(playlistKey(args.name));
        const fresh = args.tracks.filter(({ id }) => !kept?.tracks.some((one) => one.id === id));
        const grows =
          from === 'both' &&
          kept &&
          fresh.length > 0 &&
          args.tracks.length === kept.tracks.length + fresh.length;
        const replaces = existsSync(fileOf(step, args)) || (kept && from !== 'saved');
        const opening = grows
          ? `Add ${countOf(fresh.length)} to the playlist "${args.name}"?`
          : `Save ${countOf(args.tracks.length)} as the playlist "${args.name}" (${args.format.toUpperCase()})?${replaces ? ' This replaces the one of that name.' : ''}`;
        const lines = args.tracks.map(({ artist, title }, at) => `${at + 1}. ${artist} – ${title}`);
        return [opening, ...lines.slice(grows ? -fresh.length : 0)].join('\n');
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
      text: `Saved "${name}" (${countOf(tracks.length)}) to ${file}`,
    },
  ],
});
