export { createWealthAgent, wealth as default } from './agent.js';
export { type MarketService, onlineMarket } from './sources/online-market.js';
