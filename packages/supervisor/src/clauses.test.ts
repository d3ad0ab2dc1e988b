import { expect, test } from 'vitest';
import { cutsOf } from './clauses.js';

test.each([
  ['check my files, how long is the warranty', []],
  ['look in the lease and tell me the rent', []],
  ['need to get batteries, add them to the list', []],
  ['who do i ring, check my lease', []],
  ['the oven shows E4, what does that mean', []],
  ["I can't make the dentist, move it to Wednesday", []],
  ['Write back and tell her 1:30 is fine.', []],
  ['check my inbox, what is on today', ['check my inbox']],
  ['find some jazz, add it to my list', ['find some jazz']],
])('"%s" may be cut after %j', (text, heads) => {
  expect(cutsOf(text).map(({ head }) => head)).toEqual(heads);
});
