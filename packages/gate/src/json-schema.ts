import { createHash } from 'node:crypto';
import type { Contract } from '@baton/state-contracts';
import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/**
 * The stored side of a contract as JSON Schema. What JSON Schema cannot say is marked, so that a change to it is
 * noticed: `x-refinements` counts custom checks, and `x-parsed` fingerprints what a codec or pipe leads to.
 */
export function storedSchema({ schema }: Contract): JsonSchema {
  const { $schema: _, ...stored } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      const refinements = def.checks?.filter((check) => check._zod.def.check === 'custom').length;
      if (refinements && def.type !== 'unknown') jsonSchema['x-refinements'] = refinements;
      if (def.type === 'pipe') jsonSchema['x-parsed'] = fingerprint(def.out);
      // Implied by the format, and long enough to make the lock unreadable.
      if (
        jsonSchema.pattern &&
        jsonSchema.format &&
        jsonSchema.pattern.length > 80 &&
        GENERATED.has(jsonSchema.format)
      ) {
        jsonSchema['x-format'] = variantOf(def);
        delete jsonSchema.pattern;
      }
      delete jsonSchema.description;
    },
  });
  return JSON.parse(JSON.stringify(stored));
}

const GENERATED = new Set(['date-time', 'date', 'email', 'uuid']);

/** The options that narrow or widen a built-in format, such as whether a time may have an offset. */
function variantOf(def: object): string | undefined {
  const options = Object.entries(def).filter(
    ([name, value]) =>
      ['offset', 'local', 'precision', 'version'].includes(name) && value !== null && value !== false,
  );
  return options.map(([name, value]) => (value === true ? name : `${name}=${value}`)).join(' ') || undefined;
}

function fingerprint(schema: z.core.$ZodType): string {
  const { def } = schema._zod;
  const checks = def.checks?.map((check) => check._zod.def) ?? [];
  const shape = JSON.stringify(
    [z.toJSONSchema(schema, { unrepresentable: 'any' }), checks],
    (key, value: unknown) =>
      key === '$schema' ? undefined : typeof value === 'bigint' ? String(value) : value,
  );
  return `${def.type} ${createHash('sha256').update(shape).digest('hex').slice(0, 8)}`;
}

/** A schema with its `$ref` followed within `root`. */
export function resolve(schema: JsonSchema | boolean | undefined, root: JsonSchema): JsonSchema {
  if (typeof schema !== 'object') return schema === false ? { not: {} } : {};
  if (schema.$ref === undefined) return schema;
  return resolve(schema.$ref === '#' ? root : root.$defs?.[schema.$ref.replace('#/$defs/', '')], root);
}

/** The alternatives of a union, or the schema alone. */
export function branchesOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const { anyOf, oneOf, type } = schema;
  const options =
    anyOf ?? oneOf ?? (Array.isArray(type) ? type.map((one) => ({ ...schema, type: one })) : undefined);
  return options ? options.flatMap((option) => branchesOf(resolve(option, root), root)) : [schema];
}
