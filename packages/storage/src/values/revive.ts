import { rebuild } from './classes.js';
import { Instance, lastSeenAs, mapObject, Part, type Shape } from './shape.js';

/** A new value from a shape. It shares no object with the shape, so the caller is free to change it. */
export function revive(shape: Shape): unknown {
  if (typeof shape !== 'object' || shape === null) return shape;
  if (shape instanceof Part) {
    const value = revive(shape.shape);
    if (typeof value === 'object' && value !== null) lastSeenAs.set(value, shape);
    return value;
  }
  if (Array.isArray(shape)) return reviveItems(shape, []);
  if (shape instanceof Instance) return rebuild(shape.name, mapObject(shape.fields, revive));
  const prototype: unknown = Object.getPrototypeOf(shape);
  if (prototype === Object.prototype || prototype === null) return mapObject(shape, revive);
  if (shape instanceof Map) return new Map([...shape].map(([key, item]) => [revive(key), revive(item)]));
  if (shape instanceof Set) return new Set([...shape].map(revive));
  if (shape instanceof Uint8Array) return new Uint8Array(shape);
  if (shape instanceof ArrayBuffer) return shape.slice(0);
  return new Date((shape as Date).getTime());
}

function reviveItems(shapes: readonly Shape[], list: unknown[]): unknown[] {
  for (const shape of shapes) {
    if (shape instanceof Part && shape.isRun) reviveItems(shape.shape as Shape[], list);
    else list.push(revive(shape));
  }
  return list;
}
