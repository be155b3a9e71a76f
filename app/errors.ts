/** A fault in what the user gave. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  /** The setting that the message is about, so that a form can show it beside its cause. */
  readonly field: string | undefined;

  constructor(message: string, field?: string) {
    super(message);
    this.name = 'InputError';
    this.field = field;
  }
}

/** An error in a form that crosses threads, processes and HTTP. */
export interface Failure {
  message: string;
  badInput: boolean;
  field?: string;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof InputError) return { message: error.message, badInput: true, field: error.field };
  return { message: error instanceof Error ? error.message : String(error), badInput: false };
}

export function fromFailure(failure: Failure): Error {
  return failure.badInput ? new InputError(failure.message, failure.field) : new Error(failure.message);
}
