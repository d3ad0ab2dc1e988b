import type { Range } from './backend.js';

/** Ends each field of a row's key. It sorts below every character of an escaped field. */
export const END = '\x01';

const LAST = '\u{10FFFF}';
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are the characters being escaped
const UNSAFE = /[\0-\x02\p{Cs}\u{10FFFF}]/gu;
const ESCAPED = /\x02([0-9a-f]{4})|\u{10FFFF}\x03/gu;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: end

const hex = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, '0');
const unhex = (digits: string): string => String.fromCharCode(Number.parseInt(digits, 16));

/** Any text as a field of a key. Well-formed texts keep their order and their prefixes. */
export function field(text: string): string {
  return text.replace(UNSAFE, (found) => (found === LAST ? `${LAST}\x03` : `\x02${hex(found)}`));
}

export function unfield(escaped: string): string {
  return escaped.replace(ESCAPED, (_, digits?: string) => (digits ? unhex(digits) : LAST));
}

/** Every key that starts with `prefix`. Escaping keeps two of the last character out of any key. */
export function under(prefix: string): Range {
  return { from: prefix, to: prefix + LAST + LAST };
}

export function only(key: string): Range {
  return { from: key, to: key + END };
}

/** A space's name, such as `thread:ann:t1`. It is plain ASCII, so no database gives any of it a meaning. */
export function spaceName(kind: 'thread' | 'graph' | 'records' | 'user', ...ids: string[]): string {
  return [kind, ...ids.map((id) => id.replace(/[^\w.-]/g, (unit) => `%${hex(unit)}`))].join(':');
}

/** The first id in a space's name. */
export function firstId(space: string): string {
  return (space.split(':')[1] ?? '').replace(/%(.{4})/g, (_, digits: string) => unhex(digits));
}
