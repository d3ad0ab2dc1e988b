export { SqliteSaver } from './sqlite-saver.js';
export { openSqliteStore } from './sqlite-store.js';
