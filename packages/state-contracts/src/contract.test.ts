import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  BatonError,
  defineCollection,
  defineContract,
  defineSlice,
  defineState,
  instant,
  jsonValue,
} from './index.js';

const seeded = { seed: 20, numRuns: 200 };
const reload = (stored) => JSON.parse(JSON.stringify(stored));
const contract = (schema, more = {}) => defineContract({ name: 'thing', schema, ...more });

const big = z.codec(z.string(), z.bigint(), { decode: BigInt, encode: String });
const tags = z.codec(z.array(z.string()), z.set(z.string()), {
  decode: (list) => new Set(list),
  encode: (set) => [...set],
});

describe('a round trip', () => {
  it('gives the same rich value from memory and from storage', () => {
    const rich = contract(
      z.object({ at: z.array(instant), n: big, tags, note: z.string().optional(), x: z.number().nullable() }),
    );
    const date = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    const value = fc.record(
      {
        at: fc.array(date),
        n: fc.bigInt(),
        tags: fc.uniqueArray(fc.string({ unit: 'binary' })).map((list) => new Set(list)),
        note: fc.string({ unit: 'binary' }),
        x: fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)),
      },
      { requiredKeys: ['at', 'n', 'tags', 'x'] },
    );
    fc.assert(
      fc.property(value, (given) => {
        const stored = rich.encode(given);
        expect(rich.decode(reload(stored))).toEqual(given);
        expect(rich.decode(stored)).toStrictEqual(rich.decode(reload(stored)));
      }),
      seeded,
    );
  });

  it('keeps any JSON exactly, and neither freezes nor shares what it was given', () => {
    const any = contract(jsonValue);
    fc.assert(
      fc.property(fc.json(), (text) => {
        const given = [JSON.parse(text)];
        const stored = any.encode(given);
        given.push('later');
        expect(JSON.stringify(any.decode(reload(stored)))).toBe(JSON.stringify([JSON.parse(text)]));
      }),
      { ...seeded, examples: [['{"__proto__":{"a":1}}']] },
    );
  });

  it('refuses whatever JSON would change, rather than store it changed', () => {
    const any = contract(jsonValue);
    const anything = fc.anything({
      withDate: true,
      withMap: true,
      withSet: true,
      withBigInt: true,
      withTypedArray: true,
      withSparseArray: true,
    });
    fc.assert(
      fc.property(anything, (value) => {
        let stored: unknown;
        try {
          stored = any.encode(value);
        } catch (error) {
          return BatonError.is(error, 'invalid_value');
        }
        fc.pre(!fc.stringify(value).includes('-0'));
        expect(any.decode(reload(stored))).toEqual(value);
        return true;
      }),
      seeded,
    );
  });

  it.each([
    ['a key that the schema lacks', { item: { name: 'a', nmae: 'b' } }, /item\.nmae would be lost/],
    [
      'an instance with the right fields',
      {
        item: new (class Item {
          name = 'a';
        })(),
      },
      /item would be lost/,
    ],
    ['a value of the wrong type', { item: { name: 1 } }, /item\.name/],
  ])('refuses %s by path', (_, value, reason) => {
    expect(() => contract(z.object({ item: z.object({ name: z.string() }) })).encode(value)).toThrow(reason);
  });

  it('freezes what is read, inside dates and sets too', () => {
    const rich = contract(z.object({ list: z.array(z.object({ at: instant })).readonly(), tags }));
    const value = rich.decode({ v: 1, data: { list: [{ at: '2020-01-01T00:00:00Z' }], tags: [] } });
    for (const change of [
      () => value.list.pop(),
      () => value.list[0].at.setFullYear(1),
      () => value.tags.add('a'),
    ]) {
      expect(change).toThrow(TypeError);
    }
  });
});

describe('a definition', () => {
  it.each([
    [z.object({ a: z.array(z.any()) }), /a\.\* is z\.any/],
    [z.object({ a: z.string().transform(Number) }), /a is a one-way transform/],
    [z.preprocess(String, z.string()), /one-way transform/],
    [z.looseObject({}), /z\.unknown/],
    [z.object({ a: z.coerce.date() }), /z\.date/],
    [z.union([z.string(), z.lazy(() => z.custom())]), /z\.custom/],
    [z.string().catch(''), /catch/],
  ])('refuses a schema that gets past the compiler (%#)', (schema, reason) => {
    expect(() => contract(schema)).toThrow(reason);
  });

  it('refuses a migration that can never run, and a name with no owner', () => {
    expect(() => contract(z.string(), { version: 2, migrations: { 2: String } })).toThrow(
      /migration from version 2/,
    );
    expect(() => defineCollection({ name: 'outcomes', owner: 'a', schema: z.string() })).toThrow(
      /not a valid name/,
    );
  });
});

describe('migrations', () => {
  const migrations = {
    1: (old) => ({ cents: Number(old.amount) }),
    2: (old) => Object.assign(old, { currency: 'EUR' }),
  };
  const money = contract(z.object({ cents: z.int(), currency: z.string() }), { version: 3, migrations });

  it('bring any older version forward one step at a time, and leave the stored value alone', () => {
    fc.assert(
      fc.property(fc.integer(), (cents) => {
        for (const stored of [
          { v: 1, data: { amount: String(cents) } },
          { v: 2, data: { cents } },
        ]) {
          const before = reload(stored);
          expect(money.decode(stored)).toEqual({ cents, currency: 'EUR' });
          expect(stored).toEqual(before);
        }
      }),
      seeded,
    );
  });

  it.each([
    [{ v: 4, data: {} }, 'state_too_new'],
    [{ v: 1, data: null }, 'migration_failed'],
    [{ v: 1, data: { amount: 'ten' } }, 'state_invalid'],
  ])('refuse %j as %s', (stored, code) => {
    expect(() => money.decode(stored)).toThrow(expect.objectContaining({ code }));
  });
});

describe('accessors', () => {
  const number = (name, owner, scope) => defineSlice({ name, owner, scope, schema: z.number(), initial: 1 });
  const State = defineState('a', {
    own: number('a.own', 'a', 'thread'),
    other: number('a.other', 'a', 'turn'),
    theirs: number('b.theirs', 'b', 'thread'),
    context: number('a.context', 'a', 'context'),
  });

  it('return only what a node set, and read it back at once', async () => {
    const node = State.node((state) => {
      state.own = state.theirs + state.other;
      state.own *= 10;
    });
    expect(await node({ 'b.theirs': { v: 1, data: 4 } }, {})).toEqual({ 'a.own': { v: 1, data: 50 } });
  });

  it.each([
    ['theirs', /belongs to b/],
    ['context', /is context/],
    ['toString', /not in its state/],
  ])('refuse a write to %s', async (key, reason) => {
    await expect(State.node((state) => void Reflect.set(state, key, 2))({}, {})).rejects.toThrow(reason);
  });

  it('refuse a returned update, and a write through a read-only view', async () => {
    await expect(State.node(() => ({ own: 2 }))({}, {})).rejects.toThrow(/would be dropped/);
    expect(() => Object.assign(State.read({}, {}), { own: 2 })).toThrow(TypeError);
  });

  it('never make up a value for context', () => {
    expect(() => State.read({}, {}).context).toThrow(/never prepared/);
  });
});
