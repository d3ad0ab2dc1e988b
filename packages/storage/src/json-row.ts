import type { Json } from '@baton/state-contracts';
import { seal } from './frame.js';

/** Notes and records are read and written in bulk, where compressing short ones costs more than it saves. */
const DEFLATE_FROM = 2048;

/** JSON as a row's value. */
export function sealJson(key: string, value: Json, _name: string): Buffer {
  return seal(key, JSON.stringify(value), DEFLATE_FROM);
}
