import { dateReader } from '@baton/kit/tables';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import { dec, plain } from '../ledger/decimal.js';
import { attempt, type Draft, emptyStatement, fault, isinIn, type Statement } from './statement.js';

const file = z.object({
  accounts: z.array(z.object({ id: z.string().nullish(), name: z.string() })).catch([]),
  assetProfiles: z.array(z.object({ symbol: z.string(), name: z.string().nullish() })).catch([]),
  activities: z.array(z.unknown()),
});
const activity = z.object({
  accountId: z.string().nullish(),
  comment: z.string().nullish(),
  currency: z.string().min(3).max(10),
  date: z.string(),
  fee: z.number().nullish(),
  quantity: z.number().nonnegative(),
  symbol: z.string().nullish(),
  type: z.string(),
  unitPrice: z.number().nonnegative(),
});
const TYPES = new Map<string, Draft['type']>([
  ['BUY', 'buy'],
  ['ITEM', 'buy'],
  ['SELL', 'sell'],
  ['DIVIDEND', 'dividend'],
  ['INTEREST', 'interest'],
  ['FEE', 'fee'],
]);
const readDay = dateReader([]);

/** Reads Ghostfolio's JSON export. An activity's place in the list stands for its line. */
export function readGhostfolioJson(text: string): Statement {
  const { accounts, assetProfiles, activities } = parse(text);
  const accountNames = new Map(accounts.map(({ id, name }) => [id, name]));
  const names = new Map(assetProfiles.map(({ symbol, name }) => [symbol, name]));
  const statement = emptyStatement();
  for (const [index, raw] of activities.entries()) {
    attempt(statement, index + 1, () => {
      const { data, error } = activity.safeParse(raw);
      if (!data)
        return fault(
          `Activity ${index + 1}: ${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}.`,
        );
      const type =
        TYPES.get(data.type.toUpperCase()) ?? fault(`Activities of type ${data.type} are not kept.`);
      const scale = data.currency === 'GBp' || data.currency === 'GBX' ? 100 : 1;
      const [price, fee] = [dec(data.unitPrice).div(scale), dec(data.fee ?? 0).div(scale)];
      const worth = price.times(data.quantity);
      const trades = type === 'buy' || type === 'sell';
      const code =
        trades || type === 'dividend' ? data.symbol || fault('The activity names no security.') : '';
      const draft: Draft = {
        date: readDay(data.date) ?? fault(`"${data.date}" is not a date.`),
        type,
        account: accountNames.get(data.accountId ?? ''),
        ...(code && {
          [isinIn(code) === code ? 'isin' : 'symbol']: code,
          name: names.get(code) ?? undefined,
        }),
        ...(trades && {
          quantity: plain(dec(data.quantity).times(type === 'buy' ? 1 : -1)),
          price: plain(price),
        }),
        amount: plain((type === 'buy' || type === 'fee' ? worth.neg() : worth).minus(fee)),
        currency: scale === 100 ? 'GBP' : data.currency.toUpperCase(),
        fee: type === 'fee' || fee.isZero() ? undefined : plain(fee),
        note: data.comment?.slice(0, 120) || undefined,
      };
      statement.entries.push({ line: index + 1, drafts: [draft] });
    });
  }
  return statement;
}

function parse(text: string): z.infer<typeof file> {
  try {
    return file.parse(JSON.parse(text));
  } catch (cause) {
    const why =
      cause instanceof SyntaxError ? `is not valid JSON: ${cause.message}` : 'has no list of "activities"';
    throw new BatonError('unsupported_file', `The file ${why}.`, {
      hint: "The JSON that can be imported is Ghostfolio's export.",
      cause,
    });
  }
}
