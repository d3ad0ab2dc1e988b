import { startWorker } from '@baton/server';
import { runService, type ServiceFlags } from './service.js';

export function worker(flags: ServiceFlags): Promise<void> {
  return runService(
    flags,
    startWorker,
    (url) => `Waiting for runs.${url ? ` Metrics are at ${url}/metrics` : ''}`,
  );
}
