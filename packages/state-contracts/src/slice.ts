import type { z } from 'zod';
import { type Contract, defineContract, type Versioned } from './contract.js';
import type { Frozen } from './frozen.js';
import type { Stored } from './json.js';
import { checkOwnedName } from './owned-name.js';
import type { StorableSchema } from './storable-schema.js';

/**
 * How long a slice lives. `turn` is reset when a message starts a turn and kept across a pause. `thread` lasts as
 * long as the thread. `context` is read-only, and is prepared by a provider before each step that needs it.
 */
export type SliceScope = 'turn' | 'thread' | 'context';

/** One named piece of a thread's state. */
export interface Slice<
  T = unknown,
  Owner extends string = string,
  Scope extends SliceScope = SliceScope,
  Name extends string = string,
> extends Contract<T> {
  readonly name: Name;
  readonly owner: Owner;
  readonly scope: Scope;
  /** What is read before the first write. Context has none, so "not loaded" never looks like "empty". */
  readonly initial: Stored | undefined;
}

type Initial<T, Scope> = Scope extends 'context'
  ? { readonly initial?: never }
  : { readonly initial: Frozen<T> };

/** Defines a slice. A schema whose stored side is not JSON does not compile, or is refused here. */
export function defineSlice<
  S extends StorableSchema,
  const Owner extends string,
  const Scope extends SliceScope,
  const Name extends string,
>(
  options: Versioned<S> & { readonly name: Name; readonly owner: Owner; readonly scope: Scope } & NoInfer<
      Initial<z.output<S>, Scope>
    >,
): Slice<z.output<S>, Owner, Scope, Name> {
  const { name, owner, scope } = options;
  checkOwnedName(name);
  const contract = defineContract(options);
  const initial = scope === 'context' ? undefined : contract.encode(options.initial as Frozen<z.output<S>>);
  return { ...contract, name, owner, scope, initial };
}
