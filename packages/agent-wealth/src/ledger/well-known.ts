/** What people call widely held securities, for ledgers that have only the ticker or a legal name. */
const TICKERS = new Map(
  `apple AAPL|microsoft MSFT|google GOOGL GOOG|alphabet GOOGL GOOG|amazon AMZN|facebook META|meta META|tesla TSLA
  |nvidia NVDA|netflix NFLX|intel INTC|disney DIS|coke KO|coca-cola KO|pepsi PEP|nike NKE|starbucks SBUX|costco COST
  |walmart WMT|mcdonalds MCD|boeing BA|pfizer PFE|j&j JNJ|p&g PG|exxon XOM|chevron CVX|jpmorgan JPM|paypal PYPL
  |berkshire BRK.B BRK-B|palantir PLTR|gamestop GME|broadcom AVGO|adobe ADBE|salesforce CRM|verizon VZ|at&t T
  |bitcoin BTC|bitcoins BTC|ether ETH|ethereum ETH|dogecoin DOGE|solana SOL`
    .split('|')
    .map((entry) => entry.trim().split(' '))
    .map(([name = '', ...tickers]) => [name, tickers]),
);

/** The tickers that an everyday name stands for. */
export const tickersOf = (name: string): string[] => TICKERS.get(name.trim().toLowerCase()) ?? [];

/** Whether a word is such a name, or one of the longer tickers, which are no English words. */
export const isWellKnown = (word: string): boolean =>
  TICKERS.has(word.toLowerCase()) ||
  (word.length > 3 && [...TICKERS.values()].some((tickers) => tickers.includes(word.toUpperCase())));
