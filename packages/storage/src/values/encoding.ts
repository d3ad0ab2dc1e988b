import { hash } from 'node:crypto';
import { parse, stringify } from 'devalue';
import { expectClass } from './classes.js';
import { Instance, isObject, mapObject, Part, REFERENCE, type Shape } from './shape.js';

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
  const children: Part[] = [];
  if (isJson(shape, children)) return { text: JSON_TEXT + JSON.stringify(shape), children };
  children.length = 0;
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
  if (text[0] === JSON_TEXT) {
    const json: unknown = JSON.parse(text.slice(1));
    return text.includes(`"${REFERENCE}`) ? withParts(json, partFor) : json;
  }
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

/** Whether JSON keeps the shape, and none of its strings could be taken for a reference. Collects its parts. */
function isJson(shape: Shape, parts: Part[]): boolean {
  if (typeof shape === 'string') return shape[0] !== REFERENCE;
  if (typeof shape === 'number') return Number.isFinite(shape) && !Object.is(shape, -0);
  if (!isObject(shape)) return typeof shape === 'boolean' || shape === null;
  const type = shape.constructor;
  if (type === Part) return parts.push(shape as Part) > 0;
  if (type !== Object && type !== Array) return false;
  for (const item of type === Array ? (shape as Shape[]) : Object.values(shape))
    if (!isJson(item, parts)) return false;
  return true;
}

function withParts(json: unknown, partFor: (id: string) => Part): Shape {
  if (typeof json === 'string') return json[0] === REFERENCE ? partFor(json.slice(1)) : json;
  if (Array.isArray(json)) return json.map((item) => withParts(item, partFor));
  return isObject(json) ? mapObject(json, (item) => withParts(item, partFor)) : json;
}
