import { rebuild } from './classes.js';
import { Instance, isObject, isRun, lastBegan, lastSeenAs, mapObject, Part, type Shape } from './shape.js';

/** A new value from a shape. It shares no object with the shape, so the caller is free to change it. */
export function revive(shape: Shape): unknown {
  if (!isObject(shape)) return shape;
  if (shape.constructor === Object) return mapObject(shape, revive);
  if (shape instanceof Part) {
    const value = revive(shape.shape);
    if (isObject(value)) lastSeenAs.set(value, shape);
    return value;
  }
  if (Array.isArray(shape)) return reviveItems(shape, []);
  if (shape instanceof Instance) return rebuild(shape, revive);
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
    if (isRun(shape)) reviveRun(shape, list);
    else list.push(revive(shape));
  }
  return list;
}

function reviveRun(run: Part, list: unknown[]): void {
  const shapes = run.shape as Shape[];
  if (shapes.some(isRun)) return void reviveItems(shapes, list);
  // One hint serves the whole run. One for each message would burden the garbage collector.
  for (const shape of shapes) list.push(revive(shape instanceof Part ? shape.shape : shape));
  const first = list[list.length - shapes.length];
  if (isObject(first)) lastBegan.set(first, run);
}
