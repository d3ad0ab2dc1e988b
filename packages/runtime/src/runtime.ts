import type { Agent } from '@baton/kit';
import { type Assistant, createAssistant } from './assistant.js';
import { compose } from './composition.js';
import { checkId } from './limits.js';
import type { RuntimeOptions } from './options.js';

/** Composed agents over a store. It holds no thread's state, so any number of them can share the store. */
export interface Runtime {
  readonly agents: readonly Agent[];
  forUser(user: string): Assistant;
}

/** Checks that the supervisor's agents fit together, and throws `composition_failed` naming both sides if not. */
export function createRuntime(options: RuntimeOptions): Runtime {
  const composition = compose(options.supervisor.agents);
  const { now = (): Date => new Date(), timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone } =
    options;
  return {
    agents: composition.agents,
    forUser(user) {
      checkId('user', user);
      return createAssistant({ ...options, composition, now, timeZone, user });
    },
  };
}
