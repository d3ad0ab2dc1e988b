import { ask, confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { z } from 'zod';
import { openPortfolio, savePreferences } from '../portfolio/portfolio.js';
import { report, table, text } from '../replies/wording.js';
import { readWeights, totalOf, type Weights, weights } from '../requests/target-weights.js';
import { nameOf, positionNamed, whichSecurity } from './report.js';

const whichWeights = defineRequest({ name: 'which-weights', kind: 'clarification' });
const setTargets = defineRequest({
  name: 'set-targets',
  kind: 'confirmation',
  schema: z.object({
    targets: weights.refine(
      (targets) => targets.length === 0 || totalOf(targets) === '100',
      'the weights must add up to 100',
    ),
  }),
  revise(message) {
    const targets = readWeights(message).map((each) => ({ ...each, security: each.security.toUpperCase() }));
    return totalOf(targets) === '100' ? { targets } : undefined;
  },
});
const saveTargets = defineEffect({ name: 'save-targets', schema: z.null() });

export const targetsAction = defineAction({
  name: 'targets',
  description: "Show, set or clear the target weights of the portfolio's holdings.",
  examples: [
    'Set my target allocation to 60% VT and 40% BND',
    'I want 70% world ETF, 20% bonds and 10% gold',
    'what are my target weights',
    'change my portfolio targets',
    'aim for a 80/20 mix of VTI/VXUS',
    'show my target allocation',
    'clear my target weights',
    'my ideal portfolio is 50 percent SPY and 50 percent QQQ',
  ],
  input: z.object({ change: z.enum(['set', 'clear']).optional(), targets: weights.optional() }),
  output: z.object({ sample: z.boolean(), notes: z.array(z.string()), targets: weights }),
  requests: [whichWeights, whichSecurity, setTargets],
  effects: [saveTargets],
  read(message) {
    if (/\b(clear|remove|delete|forget)\b/i.test(message)) return { change: 'clear' };
    return /\d|\b(half|third|quarter|equal|equally|evenly)\b|^(?!wh|did|have).*\b(set|change|update|new)\b/i.test(
      message,
    )
      ? { change: 'set', targets: readWeights(message) }
      : {};
  },
  async run(step) {
    const portfolio = await openPortfolio(step);
    const { change = step.input.targets?.length ? 'set' : undefined } = step.input;
    const base = { sample: portfolio.isSample, notes: [] };
    if (!change) return { ...base, targets: portfolio.preferences.targets ?? [] };

    let given: Weights = change === 'set' ? (step.input.targets ?? []) : [];
    if (change === 'set' && totalOf(given) !== '100') {
      const problem = given.length > 0 ? `Those add up to ${totalOf(given)}%, not 100%. ` : '';
      given = readWeights(
        await ask(whichWeights, {
          question: `${problem}Which weights do you want? For example: 60% VT, 40% BND.`,
        }),
      );
      if (totalOf(given) !== '100')
        decline(`Those add up to ${totalOf(given)}%, not 100%, so the targets are unchanged.`);
    }
    const named: Weights[number][] = [];
    for (const { security, percent } of given) {
      const position = await positionNamed(portfolio, security);
      named.push({ security: position ? nameOf(position) : security.toUpperCase(), percent });
    }
    const question = ({ targets }: { targets: Weights }): string =>
      targets.length === 0
        ? 'Clear your target weights?'
        : `Set your targets to ${targets.map(({ security, percent }) => `${percent}% ${security}`).join(', ')}?`;
    const { targets } =
      (await confirm(setTargets, { args: { targets: named }, question })) ??
      decline('The targets are unchanged.');
    await effect(saveTargets, {
      description: 'save the target weights',
      run: () => savePreferences(step, portfolio.isSample, { targets }).then(() => null),
      check: async () => 'absent',
    });
    return { ...base, targets };
  },
  present: (output) =>
    output.targets.length === 0
      ? report(
          output,
          text('You have no target weights. To set some, say "Set my targets to 60% VT and 40% BND".'),
        )
      : report(
          output,
          {
            type: 'text',
            text: 'Your target weights:',
            buttons: [{ label: 'Rebalance', message: 'How should I rebalance?' }],
          },
          table(
            ['Holding', '>Target'],
            output.targets.map(({ security, percent }) => [security, `${percent}%`]),
          ),
        ),
});
