import { isStorageFailure, toFailure } from '@baton/kit/host';
import type { ThreadState } from '../thread-state.js';
import { planningOf, type RunContext } from './run-context.js';

/** Asks the supervisor what to do about the turn's message. */
export async function plan(state: ThreadState, context: RunContext): Promise<undefined> {
  const { host, setting } = context;
  try {
    host.signal.throwIfAborted();
    state.turn.decision = await setting.supervisor.plan(state.run.message, planningOf(context, state));
  } catch (error) {
    if (isStorageFailure(error)) throw error;
    // Thrown from here, it would leave the thread cut off at a step that fails again on every resume.
    const { code, message } = toFailure(error);
    host.log('plan failed', { code });
    state.turn.decision = { planner: 'built-in', steps: [], say: message, failed: true };
  }
  state.updateRun({ phase: 'running' });
}
