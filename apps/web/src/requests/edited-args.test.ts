import { expect, it } from 'vitest';
import { editedArgs, fieldText } from './edited-args.js';

const args = { price: '1.50', count: 2, urgent: false, to: ['a'], none: [], place: { floor: 1 }, note: null };

it('changes nothing when each field is left as it was shown', () => {
  const shown = Object.fromEntries(Object.entries(args).map(([name, value]) => [name, fieldText(value)]));
  expect(editedArgs(args, shown)).toEqual({});
});

it('keeps the type of each field', () => {
  const typed = {
    price: '2.50',
    count: ' 3 ',
    urgent: 'true',
    to: 'a\n\nb, c\n',
    place: '{"floor": 2}',
    note: '7',
  };
  expect(editedArgs(args, typed)).toEqual({
    price: '2.50',
    count: 3,
    urgent: true,
    to: ['a', 'b, c'],
    place: { floor: 2 },
    note: '7',
  });
});

it.each(['', '1,5', 'many', 'null', '1e999'])('refuses %j as a number', (count) => {
  expect(() => editedArgs(args, { count })).toThrow('Count must be a number');
});

it('names a field that is not JSON', () => {
  expect(() => editedArgs(args, { place: '{floor' })).toThrow('Place must be valid JSON');
});
