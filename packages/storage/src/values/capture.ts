import { types } from 'node:util';
import { BatonError } from '@baton/state-contracts';
import { LRUCache } from 'lru-cache';
import { expectClass, isField, isMessageName, keptClassName } from './classes.js';
import { makePart } from './encoding.js';
import { matches, matchRun } from './matches.js';
import { Instance, isObject, lastBegan, lastSeenAs, mapObject, type Part, type Shape } from './shape.js';
import { PART_WEIGHT, splitList } from './split-list.js';

// Weights are rough sizes in bytes. A whole channel value is split off sooner, since every checkpoint repeats it.
const SPLIT_WEIGHT = 2048;
const WHOLE_SPLIT_WEIGHT = 200;
const MAX_DEPTH = 200;

const longStrings = new LRUCache<string, Part>({
  max: 64,
  maxSize: 2 ** 22,
  sizeCalculation: (part) => part.text.length,
});

/** Copies a value as it is now, splitting off its messages and large pieces. `name` starts the path in a refusal. */
export function capture(value: unknown, name: string): Shape {
  return new Capture(name).of(value, WHOLE_SPLIT_WEIGHT);
}

/** As `capture`, for a value that differs in every checkpoint, and so gains nothing from being split off whole. */
export function captureInPlace(value: unknown, name: string): Shape {
  return new Capture(name).of(value, Number.POSITIVE_INFINITY);
}

class Capture {
  private weight = 0;
  private readonly path: (string | number)[] = [];

  constructor(private readonly name: string) {}

  of(value: unknown, splitWeight: number): Shape {
    if (typeof value === 'string') {
      if (value.length >= splitWeight) return this.refer(stringPart(value));
      this.weight += value.length + 3;
      return value;
    }
    if (typeof value === 'function' || typeof value === 'symbol') throw this.refuse(`a ${typeof value}`);
    if (typeof value !== 'object' || value === null) {
      this.weight += 6;
      return value;
    }

    const last = lastSeenAs.get(value);
    if (last && matches(value, last.shape)) return this.refer(last);
    if (this.path.length > MAX_DEPTH) throw this.refuse(`circular, or nested over ${MAX_DEPTH} levels deep`);

    const before = this.weight;
    this.weight += 2;
    const firsts: unknown[] = [];
    const shape = isList(value) ? this.list(value, firsts) : this.copy(value);
    const isMessage = shape instanceof Instance && isMessageName(shape.name);
    if (!isMessage && this.weight - before < splitWeight) return shape;
    const part = makePart(Array.isArray(shape) ? split(shape, firsts) : shape);
    lastSeenAs.set(value, part);
    this.weight = before;
    return this.refer(part);
  }

  private refer(part: Part): Part {
    this.weight += PART_WEIGHT;
    return part;
  }

  private readonly child = (value: unknown, key: string | number): Shape => {
    this.path.push(key);
    if (typeof key === 'string') this.weight += key.length + 3;
    const shape = this.of(value, SPLIT_WEIGHT);
    this.path.pop();
    return shape;
  };

  private copy(value: object): Shape {
    const prototype: object | null = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null) return this.plain(value);

    // Built-in classes go by name as well as kind, which admits those of another realm and no subclass.
    const type = prototype.constructor?.name;
    if (type === 'Object' && Object.getPrototypeOf(prototype) === null) return this.plain(value);
    if (type === 'Date' && types.isDate(value)) return new Date(value.getTime());
    if (type === 'Set' && types.isSet(value)) return new Set([...value].map(this.child));
    if (type === 'Map' && types.isMap(value)) {
      const at = (key: unknown, index: number): string | number => (typeof key === 'string' ? key : index);
      return new Map([...value].map(([key, item], i) => [this.child(key, i), this.child(item, at(key, i))]));
    }
    if (type === 'ArrayBuffer' && types.isArrayBuffer(value)) return this.bytes(new Uint8Array(value)).buffer;
    if (type === 'Uint8Array' && types.isUint8Array(value)) return this.bytes(value);
    if (Buffer.isBuffer(value)) return new Instance('Buffer', { bytes: this.bytes(value) });

    const name = keptClassName(value);
    if (!name || !expectClass(name)) throw this.refuse(`an instance of ${type || 'an unnamed class'}`);
    const fields = Object.entries(value).filter(([key, item]) => isField(key, item));
    return new Instance(name, mapObject(Object.fromEntries(fields), this.child));
  }

  /** The items, with each run that was seen before and still matches kept whole. `firsts` gets the item behind each. */
  private list(list: readonly unknown[], firsts: unknown[]): Shape[] {
    const shapes: Shape[] = [];
    for (let index = 0; index < list.length; ) {
      const item = list[index];
      const run = isObject(item) ? lastBegan.get(item) : undefined;
      const end = run ? matchRun(list, run, index) : -1;
      const isKept = end > index && end <= list.length;
      shapes.push(isKept ? run : this.child(item, index));
      firsts.push(item);
      if (isKept) this.weight += SPLIT_WEIGHT;
      index = isKept ? end : index + 1;
    }
    return shapes;
  }

  private plain(value: object): Shape {
    const shape = mapObject(value, this.child);
    // As in JSON, symbol keys are not data. Libraries use them to mark objects.
    for (const symbol of Object.getOwnPropertySymbols(shape)) Reflect.deleteProperty(shape, symbol);
    return shape;
  }

  private bytes(view: Uint8Array): Uint8Array {
    this.weight += view.length;
    return new Uint8Array(view);
  }

  private refuse(what: string): BatonError {
    const steps = this.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
    const path = this.name + steps.slice(0, 20).join('') + (steps.length > 20 ? '…' : '');
    return new BatonError('unserializable_value', `Cannot store ${path}: it is ${what}.`, {
      hint: 'Store plain data. JSON, messages, undefined, Date, Map, Set, BigInt and bytes are kept as they are.',
    });
  }
}

function stringPart(text: string): Part {
  const part = longStrings.get(text) ?? makePart(text);
  longStrings.set(text, part);
  return part;
}

function isList(value: object): value is unknown[] {
  return Array.isArray(value) && Object.getPrototypeOf(value)?.constructor?.name === 'Array';
}

function split(shapes: readonly Shape[], firsts: readonly unknown[]): Shape[] {
  return splitList(shapes, (start, run) => {
    const first = firsts[start];
    if (isObject(first)) lastBegan.set(first, run);
  });
}
