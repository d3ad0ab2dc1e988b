import { fileURLToPath } from 'node:url';
import { startServer } from '@baton/server';
import manifest from '../../package.json' with { type: 'json' };
import { runService, type ServiceFlags } from './service.js';

// Every chunk of the bundle lies in one folder, with the page beside them. Run from source, it is the last build's.
const PAGE = new URL(import.meta.url.endsWith('.ts') ? '../../dist/web' : 'web', import.meta.url);

export function serve(flags: ServiceFlags): Promise<void> {
  return runService(
    flags,
    (options, settings) =>
      startServer({
        ...options,
        user: settings.BATON_USER,
        origins: settings.BATON_ORIGINS,
        requestsPerMinute: settings.BATON_REQUESTS_PER_MINUTE,
        pageFolder: fileURLToPath(PAGE),
        version: manifest.version,
      }),
    (url) => `Baton is at ${url}`,
  );
}
