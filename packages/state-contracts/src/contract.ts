import { z } from 'zod';
import { BatonError } from './baton-error.js';
import { type Frozen, freeze } from './frozen.js';
import { findNonJson, type Json, type Stored } from './json.js';
import { findUnstorable, type StorableSchema } from './storable-schema.js';

/** Pure functions on the stored JSON, keyed by the version that each starts from: `1` makes a 2 of a 1. */
export type Migrations = Readonly<Record<number, (old: never) => Json>>;

/** A schema with its history. */
export interface Versioned<S extends StorableSchema = StorableSchema> {
  readonly schema: S;
  /** 1 when left out. */
  readonly version?: number;
  readonly migrations?: Migrations;
}

/** How one kind of value is stored. Slices, collections, inputs, outputs, requests and effects each have one. */
export interface Contract<T = unknown> extends Required<Versioned> {
  readonly name: string;
  /** Validates a value and gives its stored form. Refuses whatever would not come back the same. */
  encode(value: Frozen<T>): Stored;
  /** Migrates, validates and freezes a stored value. Never changes its argument. */
  decode(stored: Stored): Frozen<T>;
}

/** Makes the contract for a versioned schema, and refuses a schema or a history that storage could not honour. */
export function defineContract<S extends StorableSchema>(
  options: Versioned<S> & { readonly name: string },
): Contract<z.output<S>> {
  const { name, schema, version = 1, migrations = {} } = options;
  checkDefinition(name, schema, version, migrations);
  // Stored values are never changed, so one decoding serves every node of a run.
  const decoded = new WeakMap<Stored, Frozen<z.output<S>>>();

  const invalid = (what: string): BatonError =>
    new BatonError('invalid_value', `Cannot store ${name}: ${what}.`, {
      hint: 'Give a value that fits the schema. Rich values need a codec.',
    });

  function encode(value: Frozen<z.output<S>>): Stored {
    const encoded = z.safeEncode(schema, value as z.output<S>);
    if (!encoded.success) throw invalid(describe(encoded.error));
    const nonJson = findNonJson(encoded.data);
    if (nonJson) throw invalid(`${nonJson} is not JSON`);
    const stored: Stored = { v: version, data: JSON.parse(JSON.stringify(encoded.data)) };
    const back = schema.safeParse(stored.data);
    if (!back.success) throw invalid(`it would not read back (${describe(back.error)})`);
    const lost = findLost(value, back.data);
    if (lost)
      throw invalid(`${lost.join('.') || 'the value'} would be lost, since the schema does not hold it`);
    decoded.set(stored, freeze(back.data));
    return stored;
  }

  function decode(stored: Stored): Frozen<z.output<S>> {
    if (!decoded.has(stored)) {
      const parsed = schema.safeParse(migrate(name, stored, version, migrations));
      if (!parsed.success) {
        const what = `The stored ${name} (version ${stored.v}) does not fit version ${version}`;
        throw new BatonError('state_invalid', `${what}: ${describe(parsed.error)}.`, {
          hint: 'A changed schema needs a new version and a migration. The release that stored it still reads it.',
        });
      }
      decoded.set(stored, freeze(parsed.data));
    }
    return decoded.get(stored) as Frozen<z.output<S>>;
  }

  return { name, schema, version, migrations, encode, decode };
}

function checkDefinition(
  name: string,
  schema: StorableSchema,
  version: number,
  migrations: Migrations,
): void {
  const unstorable = findUnstorable(schema);
  if (unstorable) {
    throw new BatonError('invalid_definition', `${name} cannot be stored: ${unstorable}.`, {
      hint: 'Use z.codec() for a rich value, and jsonValue for free-form JSON.',
    });
  }
  const stray = Object.keys(migrations).find((from) => !(Number(from) >= 1 && Number(from) < version));
  if (!Number.isInteger(version) || version < 1 || stray !== undefined) {
    const what = stray === undefined ? '' : ` and a migration from version ${stray}`;
    throw new BatonError('invalid_definition', `${name} has version ${version}${what}.`, {
      hint: 'Versions count up from 1, and a migration is keyed by the version that it starts from.',
    });
  }
}

function migrate(name: string, stored: Stored, version: number, migrations: Migrations): Json {
  if (stored.v > version) {
    const message = `The stored ${name} has version ${stored.v}, and this release reads up to ${version}.`;
    throw new BatonError('state_too_new', message, { hint: 'Use the newer release. Nothing was changed.' });
  }
  let { data } = stored;
  for (let from = stored.v; from < version; from++) {
    const step = migrations[from];
    const hint = `Declare a working migrations[${from}]. The release that stored it still reads it.`;
    if (!step) {
      throw new BatonError('migration_failed', `${name} has no migration from version ${from}.`, { hint });
    }
    try {
      data = step(structuredClone(data) as never);
    } catch (cause) {
      const message = `The migration of ${name} from version ${from} failed: ${String(cause)}`;
      throw new BatonError('migration_failed', message, { hint, cause });
    }
  }
  return data;
}

function describe(error: z.ZodError): string {
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

/** zod drops unknown keys and flattens instances without a word. This finds the path to the first such loss. */
function findLost(given: unknown, back: unknown): string[] | undefined {
  if (given === back || typeof given !== 'object' || given === null) return undefined;
  if (typeof back !== 'object' || back === null) return [];
  const prototype: unknown = Object.getPrototypeOf(given);
  if (prototype !== null && prototype !== Object.prototype && !Array.isArray(given)) {
    return Object.getPrototypeOf(back) === Object.prototype ? [] : undefined;
  }
  for (const [key, item] of Object.entries(given)) {
    if (item === undefined) continue;
    const lost = Object.hasOwn(back, key) ? findLost(item, (back as Record<string, unknown>)[key]) : [];
    if (lost) return [key, ...lost];
  }
  return undefined;
}
