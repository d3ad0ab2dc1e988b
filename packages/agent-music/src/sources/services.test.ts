import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { testAgent } from '@baton/kit/testing';
import { afterEach, expect, test } from 'vitest';
import { createMusicAgent, deezer, lastFm, type MusicSource } from '../index.js';

let server: Server;
let asked: URL[];
async function standIn(answer: (url: URL) => unknown, status = 200) {
  asked = [];
  server = createServer((request, response) => {
    const url = new URL(request.url!, 'http://stand-in');
    asked.push(url);
    response.writeHead(status).end(JSON.stringify(answer(url)));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
afterEach(() => {
  server.closeAllConnections();
  server.close();
});

function listener(source: MusicSource) {
  const music = testAgent(createMusicAgent({ sources: [source] }));
  return async (text: string) => (await music.run('recommend', text)).data as any;
}

function lastFmReply({ searchParams: query }: URL) {
  const [name, page] = [query.get('artist'), Number(query.get('page'))];
  if (name === 'Nobody') return { error: 6, message: 'The artist you supplied could not be found' };
  const track = Array.from({ length: 100 }, (_, at) => (page - 1) * 100 + at).map((n) => ({
    name: `Song ${n}`,
    artist: { name: name ?? `Band ${n}` },
    ...(name && { listeners: String(900_000 - n * 900) }),
  }));
  const list = { track, '@attr': { page: String(page), totalPages: '9' } };
  return {
    'artist.getInfo': { artist: { name } },
    'artist.getTopTracks': { toptracks: list },
    'tag.getTopTracks': { tracks: list },
    'artist.getSimilar': { similarartists: { artist: { name: 'Bo Rin' } } },
  }[query.get('method')!];
}

test('Last.fm is paged to the candidate target', async () => {
  const ask = listener(lastFm({ apiKey: 'k', baseUrl: await standIn(lastFmReply) }));
  const pages = () => asked.flatMap((url) => url.searchParams.get('page') ?? []);
  expect(await ask('Music by Ana Lúa')).toMatchObject({ candidates: { target: 100, found: 100 } });
  expect(pages()).toEqual(['1']);
  expect(await ask('more')).toMatchObject({ candidates: { target: 300, found: 300 } });
  expect(pages()).toEqual(['1', '2', '3', '4']);
});

test('Last.fm serves similar artists and genres, and an unknown artist is no failure', async () => {
  const ask = listener(lastFm({ apiKey: 'k', baseUrl: await standIn(lastFmReply) }));
  expect((await ask('music by Nobody')).notes).toEqual([`I don't know an artist called "Nobody".`]);
  expect((await ask('artists like Ana Lúa')).tracks[0]).toMatchObject({
    artist: 'Bo Rin',
    source: 'Last.fm',
  });
  expect((await ask('some tango')).tracks).toHaveLength(10);
});

test.each([200, 403])(
  "Last.fm's error under status %i is understood, and the key stays secret",
  async (status) => {
    const baseUrl = await standIn(() => ({ error: 10, message: 'Invalid API key s3cret' }), status);
    const data = await listener(lastFm({ apiKey: 's3cret', baseUrl }))('Music by Queen');
    expect(data.tracks).toHaveLength(10);
    expect(data.notes).toEqual([
      'I went on without Last.fm. Last.fm answered: Invalid API key *** (error 10). Check LASTFM_API_KEY.',
    ]);
  },
);

test("Last.fm's rate limit inside a 200 is retried", async () => {
  const baseUrl = await standIn((url) =>
    asked.length === 1 ? { error: 29, message: 'Slow' } : lastFmReply(url),
  );
  expect(await lastFm({ apiKey: 'k', baseUrl }).findArtist('Ana')).toBe('Ana');
});

test('Deezer finds the best-known artist of a name and pages by index', async () => {
  const baseUrl = await standIn(({ pathname, searchParams }) => {
    const index = Number(searchParams.get('index'));
    const top = Array.from({ length: 50 }, (_, at) => ({
      title: `Song ${index + at}`,
      rank: 900_000 - 5000 * (index + at),
      artist: { name: 'Ana Lúa' },
    }));
    const found = [
      { id: 1, name: 'Ana Lua', nb_fan: 3 },
      { id: 2, name: 'Ana Lúa', nb_fan: 900 },
      { id: 3, name: 'Someone Else', nb_fan: 9000 },
    ];
    if (pathname === '/search/artist') return { data: found };
    if (pathname === '/artist/2/top') return { data: top, next: index === 0 ? 'next' : undefined };
    return { error: { type: 'DataException', message: 'no data', code: 800 } };
  });
  const source = deezer({ baseUrl });
  const data = await listener(source)('Music by ana lua');
  expect(data.candidates.found).toBe(100);
  expect(data.tracks[0]).toMatchObject({ artist: 'Ana Lúa', title: 'Song 0', source: 'Deezer' });
  expect(await source.findArtist('Nobody')).toBeUndefined();
  expect(await source.similarArtists!('Ana Lúa')).toEqual([]);
});
