export { createWealthAgent, wealth as default } from './agent.js';
export { moneyWeightedRates, timeWeightedReturns } from './ledger/rates-of-return.js';
export { type MarketService, onlineMarket } from './sources/online-market.js';
