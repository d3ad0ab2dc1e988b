/** A value read from state: read-only all the way down. */
export type Frozen<T> = T extends readonly [unknown, ...unknown[]] | Record<string, unknown>
  ? { readonly [K in keyof T]: Frozen<T[K]> }
  : T extends readonly (infer Item)[]
    ? readonly Frozen<Item>[]
    : T;

/** Freezes a freshly decoded value in place, so that changing it throws instead of skipping validation. */
export function freeze<T>(value: T): Frozen<T> {
  // Typed arrays cannot be frozen; each read decodes its own.
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value as Frozen<T>;
  if (!Object.isFrozen(value)) {
    for (const [type, mutators] of MUTATORS) {
      if (value instanceof type) Object.defineProperties(value, mutators);
    }
    Object.freeze(value);
  } else if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) {
    return value as Frozen<T>;
  }
  for (const item of value instanceof Map || value instanceof Set ? value.values() : Object.values(value)) {
    freeze(item);
  }
  return value as Frozen<T>;
}

function refuse(): never {
  throw new TypeError('Cannot change a value read from state. Assign a changed copy instead.');
}

function refusing(names: readonly string[]): PropertyDescriptorMap {
  return Object.fromEntries(names.map((name) => [name, { value: refuse }]));
}

// Object.freeze does not reach the internal slots of these.
const MUTATORS = [
  [Date, refusing(Object.getOwnPropertyNames(Date.prototype).filter((name) => name.startsWith('set')))],
  [Map, refusing(['set', 'delete', 'clear'])],
  [Set, refusing(['add', 'delete', 'clear'])],
] as const;
