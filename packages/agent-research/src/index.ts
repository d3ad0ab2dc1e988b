export { createResearchAgent, type ResearchOptions } from './agent.js';
export { research as default } from './settings.js';
export { openMeteo } from './sources/open-meteo.js';
export type { SearchHit, SearchSource } from './sources/search-source.js';
export { searxng } from './sources/searxng.js';
export { tavily } from './sources/tavily.js';
export { wikipedia } from './sources/wikipedia.js';
