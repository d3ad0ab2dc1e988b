export { createProductivityAgent } from './agent.js';
export { productivity as default } from './settings.js';
export type { Servers } from './sources/services.js';
