import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { type Locale, str } from '../../../../src/text/locale.js';
import { toWidgetError, type WidgetError } from '../../../../src/widget-error.js';
import { note, problem } from './note.js';

/** With much more in the page, every frame would be slow. */
const PAGE_LENGTH = 4_000_000;

export interface PagedTextOptions {
  locale: Locale;
  /** What the text is of. It is read again when one of these changes. */
  subject: unknown[];
  /** Gives the text in pieces, since even to join it would stall the page. */
  read: () => Promise<string[]>;
  draw: (page: string, whole: () => string) => unknown;
  meanwhile?: unknown;
}

function pagesOf(pieces: string[]): string[][] {
  const pages: string[][] = [[]];
  let length = 0;
  for (const piece of pieces) {
    if (length >= PAGE_LENGTH * pages.length) pages.push([]);
    pages.at(-1)!.push(piece);
    length += piece.length;
  }
  return pages;
}

class PagedText extends AsyncDirective {
  #options?: PagedTextOptions;
  #state: { pages?: string[][]; failure?: WidgetError } = {};
  #page = { index: 0, text: '' };

  render(options: PagedTextOptions) {
    const isNew = options.subject.some((part, index) => part !== this.#options?.subject[index]);
    const { locale, draw, meanwhile } = (this.#options = options);
    if (isNew) void this.#read();
    const { pages, failure } = this.#state;
    if (!pages) return [failure ? problem(failure.describe(locale)) : note(locale.msg('Loading…')), meanwhile];
    return [this.#pager(pages.length), draw(this.#page.text, () => pages.flat().join(''))];
  }

  async #read(): Promise<void> {
    const state = (this.#state = {});
    const outcome = await this.#options!.read().then(
      (pieces) => ({ pages: pagesOf(pieces) }),
      (error: unknown) => ({ failure: toWidgetError(error) }),
    );
    if (state !== this.#state) return;
    this.#state = outcome;
    this.#turnTo(0);
  }

  #turnTo(index: number): void {
    this.#page = { index, text: this.#state.pages?.[index].join('') ?? '' };
    if (this.isConnected) this.setValue(this.render(this.#options!));
  }

  #pager(count: number) {
    const [{ locale }, { index }] = [this.#options!, this.#page];
    if (count === 1) return nothing;
    const button = (label: string, by: number) =>
      html`<button type="button" @click=${() => this.#turnTo((index + by + count) % count)}>${label}</button>`;
    return note(locale.msg(str`Part ${locale.number(index + 1)} of ${locale.number(count)}`), [
      button(locale.msg('Previous part'), -1),
      button(locale.msg('Next part'), 1),
    ]);
  }
}

/** A text of any length, a few megabytes at a time. */
export const pagedText = directive(PagedText) as (options: PagedTextOptions) => unknown;
