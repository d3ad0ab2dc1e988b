import type { Host, Planning } from '@baton/kit/host';
import type { ThreadWriter } from '@baton/storage';
import type { RunEvent } from '../options.js';
import type { ThreadState } from '../thread-state.js';
import type { Setting, Usage } from '../user-host.js';

/** What the graph's nodes are given for one run. None of it is stored. */
export interface RunContext {
  readonly setting: Setting;
  readonly id: string;
  readonly thread: ThreadWriter;
  readonly host: Host & { readonly usage: Usage };
  emit(event: RunEvent): void;
}

export function planningOf({ host }: Pick<RunContext, 'host'>, { turn }: ThreadState): Planning {
  return { host, conversation: turn.conversation, results: turn.results, modelCalls: host.usage.calls };
}
