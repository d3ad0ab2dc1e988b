// A registered symbol, so that the check holds between two installed copies of this package.
const BRAND: unique symbol = Symbol.for('baton.error');

/** The one error type: a stable code, what happened, and how to fix it. */
export class BatonError extends Error {
  override readonly name = 'BatonError';
  readonly [BRAND] = true;
  readonly code: string;
  readonly hint: string;

  constructor(code: string, message: string, options: { hint: string; cause?: unknown }) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.hint = options.hint;
  }

  /** Whether `error` is a BatonError from any copy of this package, and has one of `codes` if any are given. */
  static is(error: unknown, ...codes: string[]): error is BatonError {
    if (typeof error !== 'object' || error === null || !(BRAND in error)) return false;
    return codes.length === 0 || codes.includes((error as BatonError).code);
  }

  toJSON(): { code: string; message: string; hint: string } {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}
