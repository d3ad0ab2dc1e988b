import type { Frozen, Slice, State, StateOf } from '@baton/state-contracts';
import type { Scope } from './scope.js';

/** Supplies one context slice. */
export interface Provider {
  readonly slice: Slice;
  readonly state?: State;
  prepare(scope: Scope & { readonly state: unknown }): unknown;
}

/** Defines the provider of a context slice. It runs before each step that needs the slice, and only reads. */
export function defineProvider<T, S extends State = never>(options: {
  readonly slice: Slice<T, string, 'context'>;
  /** The thread and turn slices that it reads. */
  readonly state?: S;
  prepare(scope: Scope & { readonly state: Readonly<StateOf<S>> }): NoInfer<Frozen<T> | Promise<Frozen<T>>>;
}): Provider {
  return options;
}
