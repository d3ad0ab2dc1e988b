export { createMetrics, type Metrics } from './metrics.js';
export type { ServerOptions, Service, WorkerOptions } from './options.js';
export { startServer, startWorker } from './start.js';
