import { type Planning, readInput, readingScope } from '@baton/kit/host';
import type { JsonObject, Stored } from '@baton/state-contracts';
import type { PlannedStep } from '@baton/state-contracts/supervisor';
import { refersBack } from './clauses.js';
import type { Target } from './ranking.js';

/** No turn has more steps than this, however often it is planned again. */
export const MAX_STEPS = 8;

/** The step that follows `earlier` and answers `text`, with its input from the action's reader. */
export async function readStep(
  target: Target,
  text: string,
  earlier: readonly PlannedStep[],
  planning: Planning,
): Promise<PlannedStep> {
  const { agent, action } = target;
  const input = await readInput(action, text, readingScope(planning.host, agent, 'read', planning.results));
  const step = {
    id: `s${earlier.length + 1}`,
    agent: agent.name,
    action: action.name,
    input,
    text,
    after: [],
  };
  if (!refersBack(text)) return step;

  const field = action.receives;
  const before = earlier.findLast((planned) => planned.agent !== 'supervisor');
  if (before) return { ...step, after: [before.id], uses: field ? [{ field, step: before.id }] : undefined };
  const last = planning.results.find((result) => result.agent !== 'supervisor');
  return field && last && last.agent !== agent.name
    ? { ...step, input: withFields(target, input.data as JsonObject, { [field]: last.text }) }
    : step;
}

/** An input with some fields replaced, checked against the action's schema. */
export function withFields(
  { action }: Pick<Target, 'action'>,
  input: JsonObject,
  fields: JsonObject,
): Stored {
  return action.input.encode(action.input.decode({ v: action.input.version, data: { ...input, ...fields } }));
}
