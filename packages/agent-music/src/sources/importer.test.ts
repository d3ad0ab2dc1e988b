import { gzipSync } from 'node:zlib';
import { testAgent } from '@baton/kit/testing';
import { expect, test } from 'vitest';
import { createMusicAgent } from '../index.js';
import { openLibrary } from './library.js';

async function load(content: string | Uint8Array) {
  const music = testAgent(createMusicAgent());
  const report = await music.import('file', content);
  const tracks = await openLibrary(music.scope).tracksBy('Ana Lúa');
  return { music, report, tracks: tracks.map(({ id: _, ...track }) => track) };
}

const CLEAN =
  'artist,title,album,year,tags,popularity,energy,valence\nAna Lúa,Tide,Shore,1974,folk;pop,40,0.25,0.5\n';
const TIDE = { artist: 'Ana Lúa', title: 'Tide', album: 'Shore', year: 1974, tags: ['folk', 'pop'] };
const FIGURES = { popularity: 40, energy: 0.25, valence: 0.5 };

test.each([
  ['a clean file', CLEAN],
  ['a gzipped file', gzipSync(CLEAN)],
  [
    'a spreadsheet export',
    'My music\r\n\r\nARTIST;Song;Album;Released;Genres;Popularity;Energy;Valence\r\nAna Lúa;Tide;Shore;03.05.1974;Folk, Pop;40;0,250;0,5\r\n',
  ],
  ['a date as a serial number', CLEAN.replace('1974', '27152')],
  ['colour codes in a title', CLEAN.replace('Tide', '\u001b[32mTide\u001b[0m')],
  ['figures out of 100', CLEAN.replace('0.25,0.5', '25,50%')],
])('%s gives the same track', async (_, content) => {
  expect((await load(content)).tracks).toEqual([{ ...TIDE, ...FIGURES }]);
});

test('spellings of one song are duplicates, and so is a second import', async () => {
  const file = `${CLEAN}ANA LUA,Tide - 2011 Remaster,Greatest Hits,2011,,,,\n`;
  const { music, report, tracks } = await load(file);
  expect(report).toEqual({ imported: 1, duplicates: 1, skipped: [] });
  expect(tracks).toEqual([{ ...TIDE, ...FIGURES }]);
  expect(await music.import('file', file)).toEqual({ imported: 0, duplicates: 2, skipped: [] });
});

test('a subtitle is the same song in brackets, without them, or left off', async () => {
  const { report } = await load('artist,title\nAna,Fool (For You)\nAna,Fool for You\nAna,Fool');
  expect(report).toMatchObject({ imported: 1, duplicates: 2 });
});

test('a bad row is named by its line, and the rest go in', async () => {
  const { report } = await load(
    `${CLEAN},No Artist\nAna,Loud,,,,,7\nAna,Late,,soon\nAna,A,B,1999,,1,1,1,extra\n`,
  );
  expect(report.imported).toBe(1);
  expect(report.skipped.map(({ line, reason }) => `${line} ${reason.split(' ', 2)[1]}`)).toEqual([
    '3 artist',
    '4 energy',
    '5 year',
    '6 row',
  ]);
});

test.each([';', ','])('Exportify with artists joined by "%s"', async (joint) => {
  const { tracks } = await load(
    `Track URI,Track Name,Album Name,Artist Name(s),Release Date,Genres\nspotify:track:1,Tide,Shore,"Ana Lúa${joint}Bo",1974-05-03,"folk,pop"`,
  );
  expect(tracks).toEqual([{ ...TIDE, featuring: 'Bo' }]);
});

test.each([
  'uts,utc_time,artist,artist_mbid,album,album_mbid,track,track_mbid\n1,,Ana Lúa,,Shore,,Tide,\n2,,Ana Lúa,,Shore,,Tide,',
  'Ana Lúa,Shore,Tide,31 Jan 2021 12:34\nAna Lúa,Shore,Tide,30 Jan 2021 09:00',
  'My scrobbles\nAna Lúa; Shore; Tide; 31 Jan 2021 12:34;\nAna Lúa; Shore; Tide; 30 Jan 2021 09:00;',
])('Last.fm history counts plays', async (history) => {
  expect((await load(history)).tracks).toEqual([
    { artist: 'Ana Lúa', title: 'Tide', album: 'Shore', tags: [], plays: 2 },
  ]);
});

test('an iTunes library gives its songs and names what is not music', async () => {
  const { report, tracks } = await load(`<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>Tracks</key><dict>
<key>1</key><dict><key>Name</key><string>Tide</string><key>Artist</key><string>Ana L&#250;a</string>
<key>Album</key><string>Shore</string><key>Year</key><integer>1974</integer>
<key>Genre</key><string>Folk/Pop</string><key>Play Count</key><integer>7</integer></dict>
<key>2</key><dict><key>Name</key><string>Episode</string><key>Podcast</key><true/></dict>
</dict></dict></plist>`);
  expect(tracks).toEqual([{ ...TIDE, plays: 7 }]);
  expect(report.skipped).toEqual([{ line: 6, reason: '"Episode" is not music (Podcast).' }]);
});

test.each([
  ['date,amount\n2020-01-01,5', 'header_not_found'],
  ['<html><body>no</body></html>', 'invalid_library'],
  ['<plist><dict><key>Tracks', 'invalid_library'],
])('%s is refused', async (content, code) => {
  await expect(load(content)).rejects.toMatchObject({ code });
});
