import { BatonError } from '@baton/state-contracts';

const MAX_MESSAGE = 20_000;
const MAX_ID = 256;
const MAX_ANSWER = 200_000;

/** Refuses a message that is empty or too long, for a caller that queues it before a run would. */
export function checkMessage(text: string): void {
  if (text.trim() === '') {
    throw new BatonError('invalid_input', 'The message is empty.', {
      hint: 'Say what you want, or ask for "help".',
    });
  }
  if (text.length > MAX_MESSAGE) {
    throw new BatonError(
      'too_large',
      `The message has ${text.length} characters, and the limit is ${MAX_MESSAGE}.`,
      {
        hint: 'Shorten it, or import a long text as a file.',
      },
    );
  }
}

export function checkAnswer(answer: unknown): void {
  const { length } = JSON.stringify(answer);
  if (length > MAX_ANSWER) {
    throw new BatonError(
      'too_large',
      `The answer has ${length} characters, and the limit is ${MAX_ANSWER}.`,
      {
        hint: 'The request is still open. Give a shorter answer.',
      },
    );
  }
}

/** Refuses an id that is empty or too long. */
export function checkId(kind: 'thread' | 'user', id: string): void {
  const length = [...id.slice(0, 4 * MAX_ID)].length;
  if (length === 0 || length > MAX_ID) {
    throw new BatonError('invalid_input', `The ${kind} id is ${length === 0 ? 'empty' : 'too long'}.`, {
      hint: `It can be any text of 1 to ${MAX_ID} characters.`,
    });
  }
}
