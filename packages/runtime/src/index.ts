export type { Assistant, Plan } from './assistant.js';
export type { FileSource, ImportResult } from './import-files.js';
export type { ModelRun, RunEvent, RunOptions, RuntimeOptions } from './options.js';
export { createRuntime, type Runtime } from './runtime.js';
export type { Message } from './thread-notes.js';
export type { HistoryEntry } from './threads/history.js';
export type { ThreadListing, ThreadStatus, ThreadView } from './threads/views.js';
export type { PendingRequest, TurnResult } from './turn-result.js';
export type { AddressedAnswer } from './turns.js';
