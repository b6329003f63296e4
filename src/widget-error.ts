import { ENGLISH, type Phrase } from './text/locale.js';

export interface Recovery {
  /** Asking again unchanged may work, so widgets retry by themselves. */
  transient?: boolean;
  /** Each try is a large download, so widgets give up after a few. */
  isCostly?: boolean;
  /** The server's `Retry-After`. */
  retryAfterMs?: number;
}

/** A failure that a reader can be shown: a stable code, and a short message that says what to do. */
export class WidgetError extends Error {
  constructor(
    readonly code: string,
    readonly describe: Phrase,
    readonly recovery: Recovery = {},
  ) {
    super(describe(ENGLISH));
  }
}

/** Other errors can hold URLs, credentials or reply bodies, so their text goes only to the console. */
export function toWidgetError(error: unknown): WidgetError {
  if (error instanceof WidgetError) return error;
  console.error(error);
  return new WidgetError('internal', ({ msg }) =>
    msg('This data could not be shown. Try again, and report it if it keeps happening.'),
  );
}

/** Outside text, cut to a length that fits a message. */
export function excerpt(text: string, maxLength = 80): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
