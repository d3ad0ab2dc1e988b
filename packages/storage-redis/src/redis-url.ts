import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import { BatonError } from '@baton/state-contracts';

/** Settings beside the URL. Each overrides the URL's own. */
export interface RedisOptions {
  /** What every key starts with. The default is `baton:`. */
  readonly prefix?: string | undefined;
  /** A thread expires whole this long after it was last written or leased. The default is never. */
  readonly ttlSeconds?: number | undefined;
}

/** Where Redis is and how to use it. */
export interface Target {
  readonly kind: 'single' | 'sentinel' | 'cluster';
  readonly hosts: { host: string; port: number }[];
  /** The hosts as errors name them. It never holds a secret. */
  readonly label: string;
  readonly login: { username?: string; password?: string };
  readonly sentinel: { name: string; sentinelUsername?: string; sentinelPassword?: string };
  readonly db: number;
  readonly tls: ConnectionOptions | undefined;
  readonly prefix: string;
  readonly ttlSeconds: number | undefined;
}

// Not `new URL`, which takes only one host.
const FORM =
  /^(?:redis|valkey)(s?)(?:\+(sentinel|cluster))?:\/\/(?:([^/?#]*)@)?([^/?#@]+)(\/[^?#@]*)?(?:\?([^#]*))?$/i;
const HOST = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;
const TLS_FILES = ['ca', 'cert', 'key'];
const PARAMETERS = ['prefix', 'ttl', 'sentinelUsername', 'sentinelPassword', ...TLS_FILES];

export function parseRedisUrl(url: string, options: RedisOptions): Target {
  const [, secure, mode, userInfo = '', hostList, path = '', search] = FORM.exec(url.trim()) ?? [];
  if (!hostList) throw invalid('it is not in a known form');
  const kind = (mode?.toLowerCase() ?? 'single') as Target['kind'];
  const query = new URLSearchParams(search);
  if ([...query.keys()].some((name) => !PARAMETERS.includes(name))) {
    throw invalid(`it has a parameter other than ${PARAMETERS.join(', ')}`);
  }

  const hosts = hostList.split(',').map((text) => parseHost(text, kind === 'sentinel' ? 26379 : 6379));
  if (kind === 'single' && hosts.length > 1) throw invalid('several hosts need +sentinel or +cluster');
  const segments = path.split('/').filter(Boolean).map(unescaped);
  const name = kind === 'sentinel' ? segments.shift() : '';
  if (name === undefined) throw invalid("it lacks the name of Sentinel's master");
  const db = segments.join('/') || '0';
  if (!/^\d+$/.test(db)) throw invalid('its database is not a number');
  if (kind === 'cluster' && db !== '0') throw invalid('a cluster has only database 0');

  const ttlSeconds = options.ttlSeconds ?? (query.has('ttl') ? Number(query.get('ttl')) : undefined);
  if (ttlSeconds !== undefined && !(ttlSeconds > 0 && ttlSeconds <= 1e10)) {
    throw invalid('the TTL is not a positive number of seconds');
  }
  if (!secure && TLS_FILES.some((file) => query.has(file))) throw invalid('certificates need rediss://');

  const [username = '', ...rest] = userInfo.split(':').map(unescaped);
  const password = rest.join(':');
  const sentinelUsername = query.get('sentinelUsername');
  const sentinelPassword = query.get('sentinelPassword');
  return {
    kind,
    hosts,
    label: hosts.map(({ host, port }) => `${host}:${port}`).join(','),
    login: { ...(username && { username }), ...(password && { password }) },
    sentinel: {
      name,
      ...(sentinelUsername && { sentinelUsername }),
      ...(sentinelPassword && { sentinelPassword }),
    },
    db: Number(db),
    tls: secure ? readTlsFiles(query) : undefined,
    prefix: options.prefix ?? query.get('prefix') ?? 'baton:',
    ttlSeconds,
  };
}

function parseHost(text: string, defaultPort: number): { host: string; port: number } {
  const [, ipv6, name, digits] = HOST.exec(text) ?? [];
  const host = ipv6 ?? name;
  const port = Number(digits ?? defaultPort);
  if (!host || port < 1 || port > 65535) throw invalid('a host or port is not valid');
  return { host, port };
}

function readTlsFiles(query: URLSearchParams): ConnectionOptions {
  const files = [...query].filter(([name]) => TLS_FILES.includes(name));
  return Object.fromEntries(
    files.map(([name, file]) => {
      try {
        return [name, readFileSync(file)];
      } catch {
        throw invalid(`its ${name} file ${file} cannot be read`);
      }
    }),
  );
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw invalid('it has a % that is not an escape');
  }
}

// The URL is never quoted: when it is malformed, there is no telling which piece is the password.
function invalid(reason: string): BatonError {
  return new BatonError('invalid_redis_url', `The Redis URL cannot be used: ${reason}.`, {
    hint:
      'Use redis://[user:password@]host:port[/db], redis+sentinel://host:port,…/master or ' +
      'redis+cluster://host:port,…, with rediss for TLS. Percent-encode / ? # and % in a password.',
  });
}
