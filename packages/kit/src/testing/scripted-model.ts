import { BatonError } from '@baton/state-contracts';
import type { Model, Prompt } from '../model.js';

/** One expected call: text for `model.text`, an object for `model.json`, an error to throw, or a function of the prompt. */
type Line = string | object | ((prompt: Prompt) => string | object);

/** A model that follows a script. */
export interface ScriptedModel extends Model {
  readonly prompts: readonly Prompt[];
  /** Throws if a line was not used, or if a call was unexpected, even one whose error the agent caught. */
  verify(): void;
}

/** A model that answers each call with the next line of its script. Call `verify()` at the end of the test. */
export function scriptedModel(script: readonly Line[]): ScriptedModel {
  const prompts: Prompt[] = [];
  let unexpected: Error | undefined;

  function next(prompt: Prompt, wanted: 'string' | 'object'): unknown {
    const line = script[prompts.push(prompt) - 1];
    const reply: unknown = typeof line === 'function' ? line(prompt) : line;
    if (reply instanceof Error) throw reply;
    if (typeof reply === wanted) return reply;
    unexpected ??= new Error(
      `Model call ${prompts.length} was not in the script: ${prompt.user.slice(0, 200)}`,
    );
    throw unexpected;
  }

  return {
    prompts,
    text: async (prompt) => next(prompt, 'string') as string,
    async json(schema, prompt) {
      const parsed = schema.safeParse(next(prompt, 'object'));
      if (parsed.success) return parsed.data;
      throw new BatonError('model_invalid', `The model's answer does not fit: ${parsed.error.message}`, {
        hint: '',
      });
    },
    verify() {
      if (unexpected) throw unexpected;
      if (prompts.length < script.length) {
        throw new Error(
          `The model was called ${prompts.length} times, and its script has ${script.length} lines.`,
        );
      }
    },
  };
}
