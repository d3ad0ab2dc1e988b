import { BatonError } from '@baton/state-contracts';
import type { Track } from '@baton/state-contracts/music';
import type { MusicSource, TrackPage } from '../sources/music-source.js';

/** Enough for the largest target after the largest history, at 100 tracks a page. */
const MAX_PAGES = 40;

/** The configured sources, for one search. One that fails is named once and not asked again; the others serve. */
export class Services {
  readonly failures: string[] = [];
  readonly #failed = new Set<MusicSource>();

  constructor(
    readonly sources: readonly MusicSource[],
    readonly signal?: AbortSignal,
  ) {}

  /** The first answer that a source has. */
  async first<T>(call: (source: MusicSource) => Promise<T | undefined> | undefined): Promise<T | undefined> {
    for (const source of this.sources) {
      const answer = await this.#attempt(source, call);
      if (answer !== undefined) return answer;
    }
    return undefined;
  }

  /** Hands each page to `take`, source after source, until `isEnough` or they have no more. */
  async page(
    fetch: (source: MusicSource, page: number) => Promise<TrackPage> | undefined,
    take: (tracks: readonly Track[]) => void,
    isEnough: () => boolean,
  ): Promise<void> {
    for (const source of this.sources) {
      for (let number = 1; number <= MAX_PAGES && !isEnough(); number++) {
        const page = await this.#attempt(source, () => fetch(source, number));
        take(page?.tracks ?? []);
        if (!page?.more || page.tracks.length === 0) break;
      }
    }
  }

  /** An artist's best-known tracks: one page, from the first source that has any. */
  async topTracks(artist: string): Promise<readonly Track[]> {
    const top = await this.first(async (source) => {
      const { tracks } = await source.tracksBy(artist, 1, this.signal);
      return tracks.length > 0 ? tracks : undefined;
    });
    return top ?? [];
  }

  async similarArtists(artist: string): Promise<readonly string[]> {
    const similar = await this.first(async (source) => {
      const names = await source.similarArtists?.(artist, this.signal);
      return names?.length ? names : undefined;
    });
    return similar ?? [];
  }

  async #attempt<T>(
    source: MusicSource,
    call: (source: MusicSource) => Promise<T | undefined> | undefined,
  ): Promise<T | undefined> {
    if (this.#failed.has(source)) return undefined;
    try {
      return await call(source);
    } catch (error) {
      this.signal?.throwIfAborted();
      const cause = BatonError.is(error) ? `${error.message} ${error.hint}` : String(error);
      if (!this.#failed.has(source)) this.failures.push(`I went on without ${source.name}. ${cause}`);
      this.#failed.add(source);
      return undefined;
    }
  }
}
