export { type Preferences, preferences } from './preferences.js';
export { type Quote, quotes } from './quotes.js';
export { type Transaction, transactions } from './transactions.js';
