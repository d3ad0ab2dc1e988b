import music from '@baton/agent-music';
import wealth from '@baton/agent-wealth';
import type { Agent, AgentWithSettings } from '@baton/kit';

/** The agents that ship with Baton. No other file names them. */
export const BUILT_IN_AGENTS: readonly (Agent | AgentWithSettings)[] = [music, wealth];
