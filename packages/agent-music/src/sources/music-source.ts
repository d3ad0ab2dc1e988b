import type { Track } from '@baton/state-contracts/music';

/** One page of a source's list, best known first. */
export interface TrackPage {
  readonly tracks: readonly Track[];
  readonly more: boolean;
}

/** A service that knows music beyond the catalogue. Pages count from 1. A failure is thrown as a BatonError. */
export interface MusicSource {
  readonly name: string;
  /** The service's spelling of the artist, or undefined when it knows none by that name. */
  findArtist(name: string, signal?: AbortSignal): Promise<string | undefined>;
  tracksBy(artist: string, page: number, signal?: AbortSignal): Promise<TrackPage>;
  /** Names, closest first. */
  similarArtists?(artist: string, signal?: AbortSignal): Promise<readonly string[]>;
  tracksTagged?(tag: string, page: number, signal?: AbortSignal): Promise<TrackPage>;
}
