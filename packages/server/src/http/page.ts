import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { MiddlewareHandler } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/** Serves the files that `folder` holds at start-up, from memory: no request ever names a path to open. */
export function servePage(folder: string | undefined): MiddlewareHandler {
  const files = new Map<string, { bytes: Uint8Array<ArrayBuffer>; type: string }>();
  if (folder && existsSync(folder)) {
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      if (!statSync(join(folder, name)).isFile()) continue;
      const type = getMimeType(name) ?? 'application/octet-stream';
      files.set(`/${name.replaceAll(sep, '/')}`, { bytes: readFileSync(join(folder, name)), type });
    }
  }
  return async (c, next) => {
    const { path } = c.req;
    const file = files.get(path === '/' ? '/index.html' : path);
    if (!file) return path === '/' ? c.text('The Baton API is running. This build has no page.\n') : next();
    // Vite puts a hash of the content in each name under assets/.
    const cache = path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
    return c.body(file.bytes, 200, { 'Content-Type': file.type, 'Cache-Control': cache });
  };
}
