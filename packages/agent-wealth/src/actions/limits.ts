import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { text } from '../replies/wording.js';
import { ADVICE, BANK, PAYMENT } from '../requests/topics.js';
import { firstMatch } from '../requests/vocabulary.js';

const kind = z.enum(['order', 'payment', 'bank', 'advice']);
type Kind = z.output<typeof kind>;
const WORDS: readonly (readonly [Kind, RegExp])[] = [
  ['advice', ADVICE],
  ['bank', BANK],
  ['payment', PAYMENT],
  ['payment', /\b(transfer|wire|bank|savings)\b/],
];
const ANSWERS: Record<Kind, string> = {
  order:
    'I cannot buy or sell for you: I only record trades, and never place one. Once your broker has made it, tell me, as in "I bought 10 AAPL at 180" or "I sold 5 MSFT at 400".',
  payment:
    'I cannot move money or pay anyone. I only keep a record of your investments, as in "I deposited 500 in my brokerage account".',
  bank: 'I cannot see your bank accounts. I know only the investments that you import or tell me about.',
  advice:
    'I give no advice on what to buy or sell. I can show your gains and your allocation, and the trades that would reach targets that you set.',
};

export const limitsAction = defineAction({
  name: 'limits',
  description:
    'Say that no order can be placed, no money moved, no bank account seen and no investment advice given.',
  examples: [
    'buy me some Intel stock',
    'sell all of my shares',
    'place a limit order with my broker',
    'wire money to my savings account',
    "what's my bank balance",
    'which stock should I buy',
  ],
  input: z.object({ kind: kind.optional() }),
  output: z.object({ kind }),
  read: (message) => ({ kind: firstMatch(WORDS, message.slice(0, 300)) }),
  run: ({ input }) => ({ kind: input.kind ?? 'order' }),
  present: (output) => [text(ANSWERS[output.kind])],
});
