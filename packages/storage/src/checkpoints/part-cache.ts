import { LRUCache } from 'lru-cache';
import type { Part } from '../values/shape.js';

const MAX_SCOPES = 500;
const MAX_BYTES = 64 * 2 ** 20;

/** The parts of one scope that this process has read or written, each with all of the parts below it. */
interface Known {
  readonly parts: Map<string, Part>;
  bytes: number;
  trimAt: number;
}

/**
 * Parts are named by their content, so a cached one is never wrong. That it is still stored is only a belief,
 * which each write makes a condition of its commit.
 */
export class PartCache {
  private readonly scopes = new LRUCache<string, Known>({
    max: MAX_SCOPES,
    maxSize: MAX_BYTES,
    // A scope larger than the cache is kept alone, or each of its writes would send all of it again.
    sizeCalculation: ({ bytes }) => Math.min(bytes + 1, MAX_BYTES),
  });

  of(scope: string): ReadonlyMap<string, Part> | undefined {
    return this.scopes.get(scope)?.parts;
  }

  /** Adds parts and all below them. When `areLive`, they are a whole checkpoint's, and older ones may be let go. */
  add(scope: string, roots: readonly Part[], areLive: boolean): void {
    if (roots.length === 0) return;
    const last = this.scopes.get(scope);
    const keepsLast = last && !(areLive && last.bytes > last.trimAt);
    const known: Known = keepsLast ? { ...last } : { parts: new Map(), bytes: 0, trimAt: 0 };
    const visit = (part: Part): void => {
      if (known.parts.has(part.id)) return;
      known.parts.set(part.id, part);
      known.bytes += 3 * part.text.length + 600;
      part.children.forEach(visit);
    };
    roots.forEach(visit);
    known.trimAt ||= 2 * known.bytes + 2 ** 20;
    this.scopes.set(scope, known);
  }

  forget(prefix: string): void {
    for (const scope of [...this.scopes.keys()]) if (scope.startsWith(prefix)) this.scopes.delete(scope);
  }
}
