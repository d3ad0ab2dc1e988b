import type { Agent } from '@baton/kit';
import { BUILT_IN_AGENTS } from './agents.js';
import { type Environment, parseSettings, readSettings } from './settings.js';

/** The built-in agents and those of `BATON_AGENTS`, each made from the settings that it declares. */
export async function loadAgents(environment: Environment): Promise<Agent[]> {
  const outside = readSettings(environment).BATON_AGENTS.map(async (name) =>
    (await import('./outside-agent.js')).loadOutsideAgent(name),
  );
  return [...BUILT_IN_AGENTS, ...(await Promise.all(outside))].map((given) =>
    'create' in given ? given.create(parseSettings(given.settings, environment)) : given,
  );
}
