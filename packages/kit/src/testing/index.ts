export { checkConformance } from './conformance.js';
export { type ScriptedModel, scriptedModel } from './scripted-model.js';
export { type TestAgent, type TestOptions, type TestResult, testAgent } from './test-agent.js';
