import type { BatonError } from '@baton/state-contracts';

type Refusal = ReturnType<BatonError['toJSON']>;

const NAMES_A_COMMAND = /\bbaton (answer|resume|threads) /;

/** Each must make sense both on the page and to a program's author. */
const HINTS: Readonly<Record<string, string>> = {
  ambiguous_answer: 'Nothing was changed. Answer each request on its own card, or by its interrupt id.',
  cannot_fork:
    "A fork starts between turns, with no open request. The thread's history marks those checkpoints.",
  cut_off: 'Nothing was changed. Resume that run, or send a new request to drop it.',
  unknown_thread: 'It may have been deleted, have expired, or belong to another user.',
};

/** An error as a client gets it. The runtime's hints name terminal commands, which a client may not have. */
export function toRefusal(error: BatonError): Refusal {
  const refusal = error.toJSON();
  const hint = NAMES_A_COMMAND.test(refusal.hint) ? HINTS[refusal.code] : undefined;
  return { ...refusal, hint: hint ?? refusal.hint };
}
