import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { TimeSlice } from '../../../../src/async/scheduler.js';
import { str } from '../../../../src/text/locale.js';
import { note } from './note.js';
import type { WholeTextOptions } from './step-text-options.js';

/** About 8 MB. With much more in the page, every frame would be slow. */
const PIECES_PER_PAGE = 64;

type PagedArguments = [options: WholeTextOptions, step: number, preview: unknown];

class PagedText extends AsyncDirective {
  #arguments?: PagedArguments;
  #pieces?: string[];
  #page = { index: 0, text: '' };

  render(...pagedArguments: PagedArguments) {
    const [[options, step, preview], before] = [pagedArguments, this.#arguments];
    const { locale, shown, side, draw, frame } = options;
    this.#arguments = pagedArguments;
    if (shown !== before?.[0].shown || step !== before[1] || side !== before[0].side) void this.#read();
    if (!this.#pieces) return [note(locale.msg('Loading…')), preview];
    const { text } = this.#page;
    return [this.#pager(), frame({ text, view: draw(text), mark: html`` })];
  }

  async #read(): Promise<void> {
    const [{ shown, side }, step] = this.#arguments!;
    this.#pieces = undefined;
    const pieces = await shown.conversation.wholeText(step, side, new TimeSlice());
    const [now, stepNow] = this.#arguments!;
    if (now.shown !== shown || now.side !== side || stepNow !== step) return;
    this.#pieces = pieces;
    this.#turnTo(0);
  }

  #turnTo(index: number): void {
    const text = this.#pieces!.slice(index * PIECES_PER_PAGE, (index + 1) * PIECES_PER_PAGE).join('');
    this.#page = { index, text };
    if (this.isConnected) this.setValue(this.render(...this.#arguments!));
  }

  #pager() {
    const { locale } = this.#arguments![0];
    const [{ index }, count] = [this.#page, Math.ceil(this.#pieces!.length / PIECES_PER_PAGE)];
    if (count === 1) return nothing;
    const button = (label: string, by: number) =>
      html`<button type="button" @click=${() => this.#turnTo((index + by + count) % count)}>${label}</button>`;
    return note(locale.msg(str`Part ${locale.number(index + 1)} of ${locale.number(count)}`), [
      button(locale.msg('Previous part'), -1),
      button(locale.msg('Next part'), 1),
    ]);
  }
}

/** The whole of a text that the document holds, but that is too long to be a preview. */
export const pagedText = directive(PagedText);
