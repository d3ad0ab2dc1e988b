import { confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { z } from 'zod';
import { NO_CURRENCY } from '../ledger/currencies.js';
import { openPortfolio, savePreferences } from '../portfolio/portfolio.js';
import { text } from '../replies/wording.js';
import { readCurrencies } from '../requests/money-words.js';
import { currencyCode, MAX_TEXT } from '../requests/question.js';

const choice = z.object({ currency: currencyCode });
const setCurrency = defineRequest({ name: 'set-currency', kind: 'confirmation', schema: choice });
const saveCurrency = defineEffect({ name: 'save-currency', schema: z.null() });

export const currencyAction = defineAction({
  name: 'base-currency',
  description: "Show or set the currency that the portfolio's totals are given in.",
  examples: [
    'Set my base currency to euros',
    'always report my portfolio in GBP',
    'what is my base currency',
    'change my reporting currency',
    'use Swiss francs as my home currency',
  ],
  input: choice.partial(),
  output: choice,
  requests: [setCurrency],
  effects: [saveCurrency],
  read: (message) => ({ currency: readCurrencies(message.slice(0, MAX_TEXT)).currencies.at(-1) }),
  async run(step) {
    const { currency, isSample } = await openPortfolio(step);
    if (!step.input.currency) return { currency: currencyCode.safeParse(currency).data ?? NO_CURRENCY };
    const args = { currency: step.input.currency };
    const approved =
      (await confirm(setCurrency, {
        args,
        question: (shown) => `Give totals in ${shown.currency} from now on?`,
      })) ?? decline('Nothing was changed.');
    await effect(saveCurrency, {
      description: 'save the base currency',
      run: () => savePreferences(step, isSample, approved).then(() => null),
      check: async () => 'absent',
    });
    return approved;
  },
  present: ({ currency }) => [
    text(
      currency === NO_CURRENCY
        ? 'You have no base currency yet. Say "Set my base currency to EUR", or yours.'
        : `Totals are given in ${currency}.`,
    ),
  ],
});
