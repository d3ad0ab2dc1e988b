import { BatonError } from '@baton/state-contracts';
import { expect, it } from 'vitest';
import { toRefusal } from './refusal.js';

it.each([
  ['ambiguous_answer', 'Name one: baton answer --thread ID --request ID --approve.', 'by its interrupt id'],
  ['cut_off', 'Finish it with "baton resume --thread ID".', 'Resume that run'],
  ['cut_off', 'Steps that finished are kept.', 'Steps that finished are kept.'],
  ['state_invalid', 'Run "baton threads check".', 'baton threads check'],
])('words %s with the hint %j for a client', (code, hint, expected) => {
  const refusal = toRefusal(new BatonError(code, 'Refused.', { hint }));
  expect(refusal).toEqual({ code, message: 'Refused.', hint: expect.stringContaining(expected) });
});
