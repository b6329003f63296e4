import { ENGLISH, type Phrase } from './text/locale.js';

export interface Recovery {
  /** The same request may work later, so widgets retry by themselves. */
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

/** Whether `error` is a `WidgetError` with one of these codes. */
export function hasErrorCode(error: unknown, ...codes: string[]): error is WidgetError {
  return error instanceof WidgetError && codes.includes(error.code);
}

/** Whether asking again could give another answer. It cannot where an input must change, or a limit was passed. */
export function canRetryHelp({ code }: WidgetError): boolean {
  return !/^(no-endpoint|bad-(input|range|duration)|past-retention|ambiguous-.+|too-(large|deep))$/.test(code);
}

/**
 * Makes any error fit to show. One that is not a `WidgetError` can hold URLs, credentials or reply bodies, so its text
 * goes only to the console.
 */
export function toWidgetError(error: unknown): WidgetError {
  if (error instanceof WidgetError) return error;
  console.error(error);
  return new WidgetError('internal', ({ msg }) =>
    msg('This data could not be shown. Try again, and report it if it keeps happening.'),
  );
}

/** Shortens text from OAP or the page to a length that fits in a message. */
export function excerpt(text: string, maxLength = 80): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}
