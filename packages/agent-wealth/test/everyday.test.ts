import { testAgent } from '@baton/kit/testing';
import { expect, it } from 'vitest';
import { createWealthAgent } from '../src/index.js';

const agent = createWealthAgent();
const claimOf = (name, text, wealth) =>
  agent.actions.find((action) => action.name === name).claim(text, wealth.scope);

async function withLedger() {
  const wealth = testAgent(agent, { now: () => new Date('2024-06-30T12:00:00Z') });
  const rows = [1, 2, 3].map((month) => `2024-0${month}-10,Buy,ACME,Acme Robotics,10,100,USD`);
  await wealth.import('broker.csv', ['Date,Type,Symbol,Name,Quantity,Price,Currency', ...rows].join('\n'));
  return wealth;
}

it.each([
  ['show me my last two trades', ['2024-03-10', '2024-02-10']],
  ['what was my last trade', ['2024-03-10']],
  ['trades in the last 6 months', ['2024-03-10', '2024-02-10', '2024-01-10']],
])('lists only what "%s" asks for', async (text, dates) => {
  const { data } = await (await withLedger()).run('transactions', text);
  expect((data as any).transactions.map(({ date }) => date)).toEqual(dates);
});

it('takes "how is it doing" only for what is held', async () => {
  const wealth = await withLedger();
  expect(await claimOf('gains', 'hows acme doing', wealth)).toBeGreaterThan(0.9);
  expect(await claimOf('gains', 'hows mum doing', wealth)).toBe(0);
});

it('says when a name in lower case is not held', async () => {
  const wealth = await withLedger();
  expect((await wealth.run('holdings', 'do i own any tesla')).text).toContain('nothing for "tesla"');
  expect((await wealth.run('holdings', 'do i own any bonds')).text).toContain('ACME');
});

it('records a trade that is told and corrected casually', async () => {
  const wealth = await withLedger();
  const told = 'grabbed 12 MSFT @ $410 this morning';
  expect(await claimOf('record', told, wealth)).toBeGreaterThan(0.9);
  expect((await wealth.run('record', told)).text).toContain('purchase of 12 MSFT at 410.00 USD');
  expect((await wealth.answer('no wait it was 13')).text).toContain('purchase of 13 MSFT at 410.00 USD');
  expect((await wealth.answer('yeah go on')).text).toContain('Recorded');
});

it.each([
  ['alright', 'Recorded'],
  ['yes pls', 'Recorded'],
  ['hmm no leave it', 'Nothing was recorded'],
])('takes "%s" as an answer', async (answer, expected) => {
  const wealth = await withLedger();
  await wealth.run('record', 'bought 1 ACME at 10');
  expect((await wealth.answer(answer)).text).toContain(expected);
});
