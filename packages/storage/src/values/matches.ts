import { isDeepStrictEqual } from 'node:util';
import { isField, keptClassName } from './classes.js';
import { Instance, Part, type Shape } from './shape.js';

type Fields = Record<string, unknown>;

/**
 * Whether a value still equals a shape. This is what catches a change made in place, and it is far cheaper than
 * encoding and hashing again, because unchanged strings compare by identity. A false "no" only costs time.
 */
export function matches(value: unknown, shape: Shape): boolean {
  if (typeof shape !== 'object' || shape === null) return Object.is(value, shape);
  if (shape instanceof Part) return matches(value, shape.shape);
  if (typeof value !== 'object' || value === null) return false;
  if (shape instanceof Instance) return matchesInstance(value, shape);

  const prototype: unknown = Object.getPrototypeOf(shape);
  if (prototype !== Object.getPrototypeOf(value)) return false;
  if (Array.isArray(shape)) return matchItems(value as unknown[], shape, 0) === (value as unknown[]).length;
  if (prototype !== Object.prototype && prototype !== null) return matchesBuiltIn(value, shape);

  const keys = Object.keys(shape);
  let index = 0;
  for (const key in value) {
    if (key !== keys[index++] || !matches((value as Fields)[key], (shape as Fields)[key])) return false;
  }
  return index === keys.length;
}

/** The index after the items that match, or -1. */
function matchItems(list: readonly unknown[], shapes: readonly Shape[], start: number): number {
  let index = start;
  for (const shape of shapes) {
    if (shape instanceof Part && shape.isRun) index = matchItems(list, shape.shape as Shape[], index);
    else index = matches(list[index], shape) ? index + 1 : -1;
    if (index < 0) break;
  }
  return index;
}

function matchesInstance(value: object, { name, keys, values }: Instance): boolean {
  if (name === 'Buffer') return Buffer.isBuffer(value) && value.equals(values[0] as Uint8Array);
  if (keptClassName(value) !== name) return false;
  let index = 0;
  for (const key in value) {
    const item = (value as Fields)[key];
    if (key === keys[index]) {
      if (!matches(item, values[index++])) return false;
    } else if (isField(key, item)) return false;
  }
  return index === keys.length;
}

function matchesBuiltIn(value: object, shape: object): boolean {
  if (shape instanceof Map || shape instanceof Set) return matches([...(value as Set<unknown>)], [...shape]);
  return isDeepStrictEqual(value, shape);
}
