import { expect, test } from 'vitest';
import { plainWording } from './plain-wording.js';
import { createSpelling } from './spelling.js';

test.each([
  ['Would you be so kind as to show my plants, please?', 'show my plants'],
  ['um can u find smth for tmrw pls', 'find something for tomorrow'],
  ['Could you tell me when the tide turns?', 'when the tide turns?'],
  ['I wonder whether breakfast is included.', 'breakfast is included?'],
  ['find 4 songs n email them', 'find 4 songs and email them'],
  ['play guns n roses', 'play guns n roses'],
  ['hi there', 'hi there'],
  ['thanks a lot', 'thanks a lot'],
  ['pls email Sam saying u r late, thanks', 'email Sam saying u r late, thanks'],
  ['reply ok thanks', 'reply ok thanks'],
  ['find "u r mine" pls', 'find "u r mine"'],
])('%j is plainly %j', (typed, plain) => {
  expect(plainWording(typed)).toBe(plain);
});

const respell = createSpelling([
  'Show my holdings',
  'remind me',
  'how many catchy songs',
  'what is the price',
]);

test.each([
  ['show my holdigns', 'show my holdings'],
  ['Remnid me', 'remind me'],
  ['show my holdngs', 'show my holdings'],
  ['whats the prize', 'whats the prize'],
  ['ask mandy and Cathy', 'ask mandy and Cathy'],
  ['fax it saying holdigns', 'fax it saying holdigns'],
  ['open holdigns.csv', 'open holdigns.csv'],
])('%j is spelt %j', (typed, mended) => {
  expect(respell(typed)).toBe(mended);
});
