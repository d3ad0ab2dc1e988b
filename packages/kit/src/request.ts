import {
  type Contract,
  defineContract,
  type Frozen,
  type StorableSchema,
  type Versioned,
} from '@baton/state-contracts';
import { z } from 'zod';
import { runningStep } from './running-step.js';
import type { Scope } from './scope.js';

type Kind = 'clarification' | 'choice' | 'confirmation';

/** A named place where an action can wait for the person. */
export interface Request<T = unknown, K extends Kind = Kind> {
  readonly name: string;
  readonly kind: K;
  /** Earlier names, so that threads which wait under one still resume. */
  readonly formerly: readonly string[];
  /** For a confirmation, its arguments; otherwise the answer. */
  readonly contract: Contract<T>;
  revise?(text: string, args: Frozen<T>, scope: Scope): Revision<T> | Promise<Revision<T>>;
}

type Revision<T> = Frozen<T> | undefined;

const anyText = z.string().min(1);

/** Declares a request. List it in the `requests` of each action that makes it. */
export function defineRequest<const K extends Kind, S extends StorableSchema = typeof anyText>(
  options: Partial<Versioned<S>> & {
    readonly name: string;
    readonly kind: K;
    readonly formerly?: readonly string[];
    /**
     * For a confirmation: reads a change such as "make it 3pm" into new arguments, which are shown for approval in
     * their turn. Returns undefined for any other message.
     */
    readonly revise?: NoInfer<Request<z.output<S>>['revise']>;
  },
): Request<z.output<S>, K> {
  const { name, kind, formerly = [], revise } = options;
  const contract = defineContract({ ...options, schema: (options.schema ?? anyText) as S });
  return { name, kind, formerly, contract, revise };
}

interface Keyed {
  /** Tells apart several uses of one request in a step, such as one for each mail. */
  readonly key?: string;
}

/** Waits for an answer that fits the request's schema. If the person declines, so does the step. */
export async function ask<T>(
  request: Request<T, 'clarification'>,
  options: Keyed & { readonly question: string },
): Promise<Frozen<T>> {
  return (await runningStep().request(request, options)) as Frozen<T>;
}

/** Waits for the person to pick an option, and returns its value. If they decline, so does the step. */
export async function choose(
  request: Request<string, 'choice'>,
  options: Keyed & {
    readonly question: string;
    readonly options: readonly { value: string; label: string }[];
  },
): Promise<string> {
  return (await runningStep().request(request, options)) as string;
}

/**
 * Waits for approval. Returns the arguments as they were shown or edited, or undefined when rejected. Act on what it
 * returns: `args` is computed again on resume, and may differ from what the person saw.
 */
export async function confirm<T>(
  request: Request<T, 'confirmation'>,
  options: Keyed & {
    readonly args: NoInfer<Frozen<T>>;
    /** A function, when the request can be revised, so that the question follows the arguments. */
    readonly question: string | ((args: Frozen<T>) => string | Promise<string>);
  },
): Promise<Frozen<T> | undefined> {
  return (await runningStep().request(request, options)) as Frozen<T> | undefined;
}
