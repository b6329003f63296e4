import type { msg } from '@lit/localize';
import { defaultMsg } from '@lit/localize/internal/default-msg.js';

export { str } from '@lit/localize/internal/str-tag.js';

/**
 * One language's words and formats. @lit/localize keeps a single locale per page; this keeps one per element,
 * and its `msg` is still found by `lit-localize extract`.
 */
export class Locale {
  readonly msg: typeof msg;
  readonly #formats = new Map<string, unknown>();

  /**
   * @param tag A valid BCP 47 tag, used for numbers, dates and plurals.
   * @param translate From `translatorFor`. Without it the words are English.
   */
  constructor(
    readonly tag: string,
    translate = defaultMsg,
  ) {
    this.msg = translate;
  }

  /** Picks the singular or the plural message. Both must show the number, since French uses the singular for 0 too. */
  plural(count: number, one: string, other: string): string {
    return this.#cached('plural', () => new Intl.PluralRules(this.tag)).select(count) === 'one' ? one : other;
  }

  number(value: number, options?: Intl.NumberFormatOptions): string {
    return this.#cached(`n${JSON.stringify(options)}`, () => new Intl.NumberFormat(this.tag, options)).format(value);
  }

  /** A formatter for instants. `timeZone` undefined is the browser's. */
  dateFormat(timeZone: string | undefined, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
    const all = { ...options, timeZone };
    return this.#cached(`d${JSON.stringify(all)}`, () => new Intl.DateTimeFormat(this.tag, all));
  }

  // Making an Intl object costs about a hundred times as much as using one.
  #cached<T>(key: string, make: () => T): T {
    if (!this.#formats.has(key)) this.#formats.set(key, make());
    return this.#formats.get(key) as T;
  }
}

export const ENGLISH = new Locale('en');

/** Text whose language is chosen when it is shown. */
export type Phrase = (locale: Locale) => string;
