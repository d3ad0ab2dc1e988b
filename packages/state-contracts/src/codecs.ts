import { z } from 'zod';
import { findNonJson, type Json } from './json.js';

/** A moment: a Date in code, ISO text in storage. */
export const instant: z.ZodType<Date, string> = z.codec(z.iso.datetime({ offset: true }), z.date(), {
  decode: (text) => new Date(text),
  encode: (date) => date.toISOString(),
});

/** Marks the one check that makes `z.unknown()` safe to store. Registered, so any installed copy knows it. */
export const JSON_CHECK: unique symbol = Symbol.for('baton.json-check');

const isJson = Object.assign((value: unknown): boolean => findNonJson(value) === undefined, {
  [JSON_CHECK]: true,
});

/** Any JSON, kept exactly as given. Unlike `z.json()`, it keeps a key named `__proto__`. */
export const jsonValue = z
  .unknown()
  .refine(isJson, { error: ({ input }) => `not JSON (${findNonJson(input)})` }) as z.ZodType<Json, Json>;
