import type { Finding, Scope } from '@baton/kit';
import { labelOf } from './ledger/securities.js';
import { holdingsOf } from './ledger/valuation.js';
import { openPortfolio } from './portfolio/portfolio.js';
import { count, some } from './replies/wording.js';
import type { MarketService } from './sources/online-market.js';

const STALE_DAYS = 30;

export async function checkUp(scope: Scope, service: MarketService | undefined): Promise<Finding[]> {
  const { book, market, today, isSample, currency } = await openPortfolio(scope);
  const findings: Finding[] = [];
  if (isSample || book.entries.length === 0) {
    findings.push({
      status: 'ok',
      message: isSample ? 'The sample portfolio is shown.' : 'The ledger is empty.',
      hint: 'Add yours with: baton import wealth FILE',
    });
  } else {
    findings.push({ status: 'ok', message: `The ledger has ${count(book.entries.length, 'transaction')}.` });
    const held = holdingsOf(book, market, today).filter(({ quantity }) => quantity.gt(0));
    const warn = (what: string, names: string[], hint: string): void => {
      if (names.length > 0)
        findings.push({ status: 'warning', message: `${what}: ${some([...new Set(names)])}.`, hint });
    };
    const stale = held.filter(
      ({ price }) => !price || Date.parse(today) - Date.parse(price.date) > STALE_DAYS * 864e5,
    );
    warn(
      'More left than was bought',
      [...book.positions.values()].filter(({ flag }) => flag).map(({ security }) => labelOf(security)),
      'Import the earlier history.',
    );
    warn(
      `No price from the last ${STALE_DAYS} days`,
      stale.map(({ position }) => labelOf(position.security)),
      'Import a price list, or set BATON_ONLINE=1.',
    );
    warn(
      `No rate to ${currency}`,
      held
        .map((each) => each.currency)
        .filter((own) => own !== currency && !market.rate(own, currency, today)),
      'Import a list of rates, or set BATON_ONLINE=1.',
    );
  }
  if (!service)
    return [
      ...findings,
      { status: 'ok', message: 'Online prices and rates are off.', hint: 'BATON_ONLINE=1 turns them on.' },
    ];
  const probe = (what: string, request: Promise<unknown>): Promise<Finding> =>
    request.then(
      () => ({ status: 'ok', message: `Online ${what} are reachable.` }),
      (error: Error) => ({
        status: 'warning',
        message: error.message,
        hint: `The ${what} on file are used meanwhile.`,
      }),
    );
  const probes = [
    probe('prices', service.price('SPY', scope.signal)),
    probe('exchange rates', service.rates('EUR', 'USD', undefined, scope.signal)),
  ];
  return [...findings, ...(await Promise.all(probes))];
}
