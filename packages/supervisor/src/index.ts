export { createSupervisor } from './supervisor.js';
