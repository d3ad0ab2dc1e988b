import { expect, it } from 'vitest';
import { offersIn } from './offers.js';

const said = (content) => ({ id: content, type: 'human', content });
const list = (id, ...messages) => ({
  id,
  type: 'ai',
  content: '',
  blocks: [
    { type: 'list', items: messages.map((message) => ({ title: '', buttons: [{ label: '', message }] })) },
  ],
});

it('retires all of a list when a later one sends any of the same words', () => {
  const offers = offersIn([
    list('long', 'like 1', 'like 2'),
    list('mail', 'read 1'),
    said('like 1'),
    list('short', 'like 1'),
    said('like 2'),
    said('like 1'),
  ]);
  expect(offers.get('long')).toEqual({ isReplaced: true, taken: ['like 1'] });
  expect(offers.get('mail')).toEqual({ isReplaced: false, taken: [] });
  expect(offers.get('short')).toEqual({ isReplaced: false, taken: ['like 1'] });
});
