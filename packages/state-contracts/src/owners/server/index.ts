export { queuedRun, type ServedRun, type ServedThread, servedThreads } from './threads.js';
