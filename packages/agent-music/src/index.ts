export { createMusicAgent, type MusicOptions } from './agent.js';
export { makeTrack } from './catalogue/track.js';
export { music as default } from './settings.js';
export { deezer } from './sources/deezer.js';
export { lastFm } from './sources/lastfm.js';
export type { MusicSource, TrackPage } from './sources/music-source.js';
