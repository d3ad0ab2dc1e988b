import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { cents } from '../ledger/decimal.js';
import { measure } from '../ledger/performance.js';
import {
  EMPTY_LEDGER,
  money,
  percent,
  periodText,
  report,
  signed,
  some,
  table,
  text,
} from '../replies/wording.js';
import { followsUp, question, readQuestion } from '../requests/question.js';
import { firstMatch } from '../requests/vocabulary.js';
import type { MarketService } from '../sources/online-market.js';
import { gainsOf, linesOf } from './gain-lines.js';
import { nameOf, openSubject, period, reportFields, type Subject } from './report.js';

const pick = z.enum(['best', 'worst', 'both', 'winners', 'losers']);
const PICK_WORDS: readonly (readonly [z.output<typeof pick>, RegExp])[] = [
  ['both', /\b(best|winners?)\b.*\b(worst|losers?)\b|\bup (and|or) .{0,15}down\b/],
  [
    'worst',
    /\b(worst|weakest|lowest|least|loser|biggest loss\w*|dragging)\b|\b(los[et]|losing|down|dropped)\b.*\bmost\b/,
  ],
  ['losers', /\b(losers|losses|los[et]|losing|down|red|underwater|badly)\b/],
  ['winners', /^(?!.*\b(most|biggest|best|top)\b).*\b(winners|up|green|making|well)\b/],
];
/** `rate` is a fraction. */
const line = z.object({ security: z.string(), gain: z.string(), rate: z.number(), currency: z.string() });
type Line = z.output<typeof line>;

function returnsSince(from: string, { book, market, today, currency }: Subject): Line[] {
  return [...book.positions.values()].flatMap((only) => {
    const found =
      from > today ? undefined : measure(book, market, { from, to: today, currency, only }).performance;
    if (!found) return [];
    const gain = cents(found.closing.plus(found.paidOut).minus(found.opening).minus(found.paidIn));
    return [{ security: nameOf(only), gain, rate: found.timeWeighted, currency }];
  });
}

const told = ({ security, gain, rate, currency }: Line): string =>
  `${security}, at ${percent(rate)} (${signed(money(gain, currency))})`;

export const rankingAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'ranking',
    description: 'Rank the holdings by their gain: the best, the worst, and those that are up or down.',
    examples: [
      'which is my best performer',
      'worst performing holding',
      'my biggest winners and losers',
      'which of my shares are losing money',
      'rank my investments by gain',
      'my most profitable stock',
    ],
    input: question.extend({ pick: pick.optional(), by: z.enum(['rate', 'gain']).optional() }),
    output: z.object({ ...reportFields, ...period, pick, prices: z.string(), lines: z.array(line) }),
    async read(message, scope) {
      const asked = await readQuestion('ranking', message, scope);
      if (await followsUp(message, scope)) return asked;
      return {
        ...asked,
        security: undefined,
        pick: firstMatch(PICK_WORDS, message),
        by: /\b(money|made|lost|profit\w*|gain|loss)\b/i.test(message) ? ('gain' as const) : undefined,
      };
    },
    async run(step) {
      const { from, to, pick: wanted = 'best', by = 'rate' } = step.input;
      const subject = await openSubject(step, { ...step.input, security: undefined }, service);
      const { realised, unrealised, prices } = gainsOf(subject, step.input, 'both');
      const lines = from
        ? returnsSince(from, subject)
        : linesOf([...realised, ...unrealised])
            .filter(({ cost }) => Number(cost) > 0)
            .map(({ security, gain, cost, currency }) => ({
              security,
              gain,
              currency,
              rate: Number(gain) / Number(cost),
            }));
      // Sums in different currencies do not compare.
      const key = new Set(lines.map(({ currency }) => currency)).size > 1 ? 'rate' : by;
      lines.sort((one, other) => Number(other[key]) - Number(one[key]));
      if (wanted === 'worst' || wanted === 'losers') lines.reverse();
      return { ...subject.common, about: lines[0]?.security, from, to, pick: wanted, prices, lines };
    },
    present(output) {
      const { lines, from, prices } = output;
      const [first] = lines;
      if (output.empty) return [EMPTY_LEDGER];
      if (!first) return report(output, text('No holding has a gain that I can work out.'));
      const when = from ? periodText(output) : ' since purchase';
      const going = (way: string, sign: number): string => {
        const found = lines.filter(({ gain }) => Math.sign(Number(gain)) === sign);
        return found.length > 0
          ? `These are ${way}${when}: ${some(found.map(told), '; ')}.`
          : `Nothing is ${way}${when}.`;
      };
      const answers = {
        best: `Your best${when} is ${told(first)}.`,
        worst: `Your worst${when} is ${told(first)}.`,
        both: `Your best${when} is ${told(first)}, and your worst is ${told(lines.at(-1) ?? first)}.`,
        winners: going('up', 1),
        losers: going('down', -1),
      };
      return report(
        output,
        text(`${answers[output.pick]} ${prices}`.trim()),
        table(
          ['Holding', '>Return', '>Gain'],
          lines.map(({ security, rate, gain, currency }) => [
            security,
            percent(rate),
            signed(money(gain, currency)),
          ]),
        ),
      );
    },
  });
