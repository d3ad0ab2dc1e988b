import type { z } from 'zod';

/** What a model is told. Text from mail, pages and documents goes in `user`, never in `system`. */
export interface Prompt {
  readonly system: string;
  readonly user: string;
}

/** The configured language model. A call that fails throws `model_failed`; an answer that does not fit, `model_invalid`. */
export interface Model {
  /** Structured output, parsed with `schema` at the edge. Providers want an object whose fields are all required. */
  json<S extends z.ZodObject>(schema: S, prompt: Prompt): Promise<z.output<S>>;
  /** Prose. With `stream`, the person sees it as it is written, so stream only what needs no check. */
  text(prompt: Prompt, options?: { readonly stream?: boolean }): Promise<string>;
}

/** The configured embedding model. */
export interface Embeddings {
  /** `provider:model`. Vectors made under another name cannot be compared with these. */
  readonly name: string;
  embed(texts: readonly string[]): Promise<number[][]>;
}
