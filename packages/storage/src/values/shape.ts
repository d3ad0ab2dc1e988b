/**
 * A private, never-changed copy of a value. It holds primitives, arrays, plain objects, Dates, Maps, Sets and bytes
 * as themselves, known classes as `Instance`, and large pieces as `Part`.
 */
export type Shape = unknown;

/** A piece of a value that is stored once, under the hash of its text, however many values contain it. */
export class Part {
  text = '';
  shape: Shape;
  /** A run is a stretch of a list: its items take its place in the array that holds it. */
  isRun = false;
  children: readonly Part[] = [];

  constructor(readonly id: string) {}
}

/** A message, or an instance of another class that is kept. */
export class Instance {
  readonly keys: readonly string[];
  readonly values: readonly Shape[];

  constructor(
    readonly name: string,
    readonly fields: Record<string, Shape>,
  ) {
    this.keys = Object.keys(fields);
    this.values = Object.values(fields);
  }
}

/** The part that an object last equalled. Only a hint: the object may have been changed in place since. */
export const lastSeenAs = new WeakMap<object, Part>();

/** A copy of a plain object with each value mapped. A `__proto__` key stays an ordinary key. */
export function mapObject(
  source: object,
  map: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  const copy: Record<string, unknown> = Object.getPrototypeOf(source) === null ? Object.create(null) : {};
  for (const key of Object.keys(source)) {
    const value = map((source as Record<string, unknown>)[key], key);
    if (key !== '__proto__') copy[key] = value;
    else Object.defineProperty(copy, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return copy;
}
