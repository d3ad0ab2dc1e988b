import { type Assistant, createRuntime, type Runtime, type RuntimeOptions } from '@baton/runtime';
import type { Store } from '@baton/storage';
import { createSupervisor } from '@baton/supervisor';
import { loadAgents } from './load-agents.js';
import { configuredModels } from './model/configured-models.js';
import { openStore } from './open-store.js';
import { type Environment, readEnvironment, readSettings, type Settings } from './settings.js';
import { type Flags, logLine } from './terminal/output.js';

/** The composed product, for the user that the settings name. */
export interface Baton {
  readonly environment: Environment;
  readonly settings: Settings;
  readonly store: Store;
  readonly runtime: Runtime;
  readonly assistant: Assistant;
}

/** Composes the supervisor, the agents and the storage, hands them to `work`, and closes the storage after it. */
export async function withBaton(
  flags: Flags,
  work: (baton: Baton) => Promise<void>,
  {
    environment = readEnvironment(),
    ...overrides
  }: { environment?: Environment } & Partial<RuntimeOptions> = {},
): Promise<void> {
  const settings = readSettings(environment);
  const supervisor = createSupervisor(await loadAgents(environment));
  const store = await openStore(settings);
  try {
    const runtime = createRuntime({
      supervisor,
      store,
      home: settings.BATON_HOME,
      timeZone: settings.TZ,
      leaseMs: Math.round(settings.BATON_LEASE_SECONDS * 1000),
      ...configuredModels(environment),
      log: flags.json || flags.verbose ? logLine : undefined,
      ...overrides,
    });
    await work({ environment, settings, store, runtime, assistant: runtime.forUser(settings.BATON_USER) });
  } finally {
    await store.close();
  }
}
