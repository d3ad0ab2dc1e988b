export { type Break, findBreaks, findLockEdits } from './find-breaks.js';
export { type Lock, makeLock, parseLock } from './lock.js';
export { drawStateMap, type MapEntry, stateMap } from './state-map.js';
