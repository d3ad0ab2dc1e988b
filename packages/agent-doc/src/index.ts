export { createDocAgent, doc as default } from './agent.js';
