import type { Agent } from '@baton/kit';
import { BUILT_IN_AGENTS } from './agents.js';
import { type Environment, parseSettings } from './settings.js';

/** Every agent, each made from the settings that it declares. */
export async function loadAgents(environment: Environment): Promise<Agent[]> {
  return BUILT_IN_AGENTS.map((given) =>
    'create' in given ? given.create(parseSettings(given.settings, environment)) : given,
  );
}
