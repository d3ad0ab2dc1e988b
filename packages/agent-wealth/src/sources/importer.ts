import type { Importer } from '@baton/kit';
import { type Transaction, transactions } from '@baton/state-contracts/wealth';
import { NO_CURRENCY } from '../ledger/currencies.js';
import { DEFAULT_ACCOUNT, entryKeys } from '../ledger/entry-keys.js';
import { hideSample, openPortfolio, saveQuotes } from '../portfolio/portfolio.js';
import { some } from '../replies/wording.js';

const BATCH = 2000;

/** `a=b,c=d`, where a heading may itself have commas. */
const pairsOf = (text = ''): Record<string, string> =>
  Object.fromEntries(
    text
      .split(/[,\n](?=[^,=]+=)/)
      .filter(Boolean)
      .map((pair) => {
        const [key = '', ...value] = pair.split('=');
        return [key.trim(), value.join('=').trim()];
      }),
  );

export const importer: Importer = {
  description:
    "Brokers' and exchanges' CSV, OFX statements, Ghostfolio's CSV and JSON, and lists of prices or exchange rates",
  extensions: ['.csv', '.tsv', '.txt', '.csv.gz', '.ofx', '.qfx', '.json'],
  maxBytes: 100_000_000,
  options: {
    map: 'what is not recognised, as COLUMN=HEADING, WORD=TYPE, dates=dmy|mdy, decimal=comma|point or currency=CODE, comma-separated',
    account: 'the account that the transactions belong to',
  },

  async import(file, scope, { map, account }) {
    const { readStatement } = await import('./read-statement.js');
    const { entries, quotes, skipped, notes } = readStatement(file.name, file.bytes, {
      ...pairsOf(map),
      ...(account && { account }),
    });
    const keyOf = entryKeys();
    let imported = await saveQuotes(
      scope,
      quotes.map((quote) => ({ ...quote, source: file.name })),
    );
    for (let start = 0; start < entries.length; start += BATCH) {
      scope.progress(`Importing ${file.name}`, { done: start, total: entries.length });
      const batch = new Map<string, Transaction>();
      const rows = entries.slice(start, start + BATCH).map(({ drafts }) =>
        drafts.map((draft) => {
          const key = keyOf(draft);
          batch.set(key, { ...draft, account: draft.account ?? DEFAULT_ACCOUNT, source: file.name });
          return key;
        }),
      );
      const { created, changed } = await scope.records(transactions).update(batch.keys(), (current, key) => {
        const next = batch.get(key);
        const gainsCurrency = current?.currency === NO_CURRENCY && next?.currency !== NO_CURRENCY;
        return current && !gainsCurrency ? current : next;
      });
      const written = new Set([...created, ...changed]);
      imported += rows.filter((keys) => keys.some((key) => written.has(key))).length;
    }

    if (entries.length > 0 && (await hideSample(scope)))
      notes.push('The sample portfolio was put away, now that you have your own.');
    if (
      imported > 0 &&
      entries.some(({ drafts }) => drafts.some(({ quantity }) => quantity?.startsWith('-')))
    ) {
      const { book } = await openPortfolio(scope);
      const touched = new Set(entries.flatMap(({ drafts }) => drafts.map((draft) => book.securityOf(draft))));
      const flags = [...book.positions.values()].flatMap(({ flag, security }) =>
        flag && touched.has(security) ? [flag] : [],
      );
      if (flags.length > 0) notes.push(`${some(flags, ' ')} Import the earlier history to complete it.`);
    }
    scope.count('rows_imported', imported);
    scope.count('rows_skipped', skipped.length);
    return { imported, duplicates: entries.length + quotes.length - imported, skipped, notes };
  },
};
