import { BatonError, findNonJson, type Json } from '@baton/state-contracts';
import { seal } from './frame.js';

/** Notes and records are read and written in bulk, where compressing short ones costs more than it saves. */
const DEFLATE_FROM = 2048;

/** JSON as a row's value. Refuses what JSON would silently change, by a path that starts with `name`. */
export function sealJson(key: string, value: Json, name: string): Buffer {
  const fault = findNonJson(value, name);
  if (fault) {
    throw new BatonError('unserializable_value', `Cannot store ${fault}.`, { hint: 'Store only JSON here.' });
  }
  return seal(key, JSON.stringify(value), DEFLATE_FROM);
}
