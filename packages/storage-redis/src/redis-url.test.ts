import { expect, it } from 'vitest';
import { parseRedisUrl } from './redis-url.js';

it.each([
  ['redis://host', { kind: 'single', label: 'host:6379', db: 0, prefix: 'baton:', tls: undefined }],
  [
    'rediss://ann:p%2Fw:d@x@[::1]:7000/3',
    { login: { username: 'ann', password: 'p/w:d@x' }, db: 3, tls: {} },
  ],
  ['redis://:pw@host/?prefix=app:&ttl=60', { login: { password: 'pw' }, prefix: 'app:', ttlSeconds: 60 }],
  ['redis+cluster://a:1,b:2', { kind: 'cluster', label: 'a:1,b:2' }],
  [
    'redis+sentinel://a,b:1/main/2?sentinelPassword=s',
    { kind: 'sentinel', label: 'a:26379,b:1', db: 2, sentinel: { name: 'main', sentinelPassword: 's' } },
  ],
])('reads %s', (url, target) => {
  expect(parseRedisUrl(url, {})).toMatchObject(target);
});

it('lets options override the URL', () => {
  const options = { prefix: '', ttlSeconds: 5 };
  expect(parseRedisUrl('redis://host?prefix=a&ttl=1', options)).toMatchObject(options);
});

it.each([
  'http://:secret@host',
  'redis://:secret/x@host',
  'redis://:secret%@host',
  'redis://:secret@a,b',
  'redis://:secret@host:99999',
  'redis://:secret@host/db',
  'redis://host?password=secret',
  'redis://:secret@host?ttl=0',
  'redis://:secret@host?ca=file',
  'redis+sentinel://:secret@host',
  'redis+cluster://:secret@host/1',
])('refuses %s without quoting it', (url) => {
  const error = { code: 'invalid_redis_url', message: expect.not.stringContaining('secret') };
  expect(() => parseRedisUrl(url, {})).toThrow(expect.objectContaining(error));
});
