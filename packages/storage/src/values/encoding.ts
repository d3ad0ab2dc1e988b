import { hash } from 'node:crypto';
import { parse, stringify } from 'devalue';
import { expectClass } from './classes.js';
import { Instance, Part, type Shape } from './shape.js';

const JSON_TEXT = 'j';
const DEVALUE_TEXT = 'd';
const RUN = '*';

/** A shape as text, and the parts that the text refers to. */
export interface Encoded {
  readonly text: string;
  readonly children: readonly Part[];
}

/** JSON where that loses nothing, since it is several times faster, and devalue otherwise. */
export function encode(shape: Shape): Encoded {
  if (isJson(shape)) return { text: JSON_TEXT + JSON.stringify(shape), children: [] };
  const children: Part[] = [];
  const text = stringify(shape, {
    Part: (value) => value instanceof Part && children.push(value) && value.id,
    Instance: (value) => value instanceof Instance && [value.name, value.fields],
    // devalue refuses this key in an object.
    Entries: (value) =>
      typeof value === 'object' &&
      value !== null &&
      Object.hasOwn(value, '__proto__') &&
      Object.entries(value),
  });
  // A lone surrogate would not survive UTF-8.
  return {
    text: DEVALUE_TEXT + text.replace(/\p{Cs}/gu, (unit) => JSON.stringify(unit).slice(1, -1)),
    children,
  };
}

/** The shape in a text. `partFor` supplies each part that it refers to, which need not be filled in yet. */
export function decode(text: string, partFor: (id: string) => Part): Shape {
  if (text[0] === JSON_TEXT) return JSON.parse(text.slice(1));
  if (text[0] !== DEVALUE_TEXT) throw new SyntaxError('Unknown encoding');
  return parse(text.slice(1), {
    Part: partFor,
    Instance: ([name, fields]: [string, Record<string, Shape>]) => {
      if (!expectClass(name)) throw new SyntaxError(`Unknown class ${name}`);
      return new Instance(name, fields);
    },
    Entries: Object.fromEntries,
  });
}

/** The first 132 bits of the text's SHA-256. */
export function partId(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}

export function makePart(shape: Shape, isRun = false): Part {
  const { text: body, children } = encode(shape);
  const text = isRun ? RUN + body : body;
  return Object.assign(new Part(partId(text)), { text, shape, isRun, children });
}

/** Fills in a part from its stored text. */
export function fillPart(part: Part, text: string, partFor: (id: string) => Part): void {
  const children: Part[] = [];
  part.isRun = text[0] === RUN;
  part.shape = decode(part.isRun ? text.slice(1) : text, (id) => {
    const child = partFor(id);
    children.push(child);
    return child;
  });
  part.text = text;
  part.children = children;
}

function isJson(shape: Shape): boolean {
  if (typeof shape === 'string' || typeof shape === 'boolean' || shape === null) return true;
  if (typeof shape === 'number') return Number.isFinite(shape) && !Object.is(shape, -0);
  if (Array.isArray(shape)) return shape.every(isJson);
  if (typeof shape !== 'object' || Object.getPrototypeOf(shape) !== Object.prototype) return false;
  return Object.values(shape).every(isJson);
}
