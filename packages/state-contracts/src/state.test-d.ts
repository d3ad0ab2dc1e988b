import { describe, expectTypeOf, it } from 'vitest';
import { z } from 'zod';
import { defineCollection, defineSlice, defineState, instant } from './index.js';

const base = { name: 'a.slice', owner: 'a', scope: 'thread' } as const;
const log = defineSlice({ ...base, schema: z.object({ at: z.array(instant) }), initial: { at: [] } });
const theirs = defineSlice({ name: 'b.n', owner: 'b', scope: 'thread', schema: z.number(), initial: 0 });
const context = defineSlice({ name: 'a.context', owner: 'a', scope: 'context', schema: z.string() });
const State = defineState('a', { log, theirs, context });

describe('a schema', () => {
  it('does not compile when its stored side is not JSON', () => {
    // @ts-expect-error a Date is not JSON
    defineSlice({ ...base, schema: z.object({ at: z.date() }), initial: { at: new Date() } });
    // @ts-expect-error nor is a BigInt
    defineSlice({ ...base, schema: z.array(z.bigint()), initial: [] });
    // @ts-expect-error nor a Map
    defineCollection({ name: 'a.c', owner: 'a', schema: z.map(z.string(), z.string()) });
    // @ts-expect-error nor a class instance
    defineCollection({ name: 'a.c', owner: 'a', schema: z.instanceof(URL) });
    // @ts-expect-error nor unknown
    defineCollection({ name: 'a.c', owner: 'a', schema: z.unknown() });
  });

  it('needs an initial value that fits, except for context, which may not have one', () => {
    // @ts-expect-error missing
    defineSlice({ ...base, schema: z.number() });
    // @ts-expect-error of the wrong type
    defineSlice({ ...base, schema: z.number(), initial: '0' });
    // @ts-expect-error context has no default
    defineSlice({ ...base, scope: 'context', schema: z.number(), initial: 0 });
  });
});

describe('accessors', () => {
  it('read decoded values', () => {
    State.node((state) => {
      expectTypeOf(state.log).toEqualTypeOf<{ readonly at: readonly Date[] }>();
      expectTypeOf(state.theirs).toEqualTypeOf<number>();
      expectTypeOf(state.context).toEqualTypeOf<string>();
    });
  });

  it("write only the owner's slices, with values that fit", () => {
    State.node((state) => {
      state.log = { at: [...state.log.at, new Date()] };
      // @ts-expect-error the stored form
      state.log = { at: ['2020-01-01T00:00:00Z'] };
      // @ts-expect-error another owner's
      state.theirs = 1;
      // @ts-expect-error context
      state.context = '';
      // @ts-expect-error misspelt
      state.lgo = { at: [] };
      // @ts-expect-error in place
      state.log.at.push(new Date());
    });
    // @ts-expect-error an update is assigned, not returned
    State.node(() => ({ log: { at: [] } }));
  });
});
