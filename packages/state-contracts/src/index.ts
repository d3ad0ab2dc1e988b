export { BatonError } from './baton-error.js';
export type { Json, JsonObject, Stored } from './json.js';
export type { RecordChange, RecordStore, StoredRecord } from './record-store.js';
