import { AsyncLocalStorage } from 'node:async_hooks';
import { BatonError } from '@baton/state-contracts';
import type { Effect, EffectRun } from './effect.js';
import type { Request } from './request.js';
import type { Step } from './scope.js';

/** What is put to the person. */
export interface Asking {
  readonly key?: string;
  readonly question: string | ((args: never) => string | Promise<string>);
  readonly args?: unknown;
  readonly options?: readonly { value: string; label: string }[];
}

/** What the host gives the code of a step. An agent's own copy of this package calls it, so it only ever grows. */
export interface RunningStep {
  readonly step: Step;
  request(request: Request, asking: Asking): Promise<unknown>;
  effect(effect: Effect, run: EffectRun<unknown>): Promise<unknown>;
}

const KEY: unique symbol = Symbol.for('baton.running-step');
const shared = globalThis as { [KEY]?: AsyncLocalStorage<RunningStep> };

/** One for the process, however many copies of this package are installed. */
export function stepStorage(): AsyncLocalStorage<RunningStep> {
  shared[KEY] ??= new AsyncLocalStorage();
  return shared[KEY];
}

export function runningStep(): RunningStep {
  const running = stepStorage().getStore();
  if (running) return running;
  throw new BatonError('outside_step', 'A request, an effect or currentStep() was used outside a step.', {
    hint: "Call it from an action's run function, or from a node of its graph.",
  });
}

/** The step that is running, for the nodes of a graph: its scope, text and input. */
export function currentStep(): Omit<Step, 'state' | 'invoke'> {
  return runningStep().step;
}

/** Ends the step as declined, with a line for the person. What depends on it is skipped. */
export function decline(text: string): never {
  throw new BatonError('declined', text, { hint: '' });
}
