import { noChange } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { queueHeavyWork } from '../../../../src/async/scheduler.js';

type GradualArguments = [subject: unknown, count: number, draw: (index: number) => unknown];

class Gradually extends AsyncDirective {
  #arguments?: GradualArguments;
  /** How many parts are in the page, and how many of them have been drawn for the newest arguments. */
  #shown = 0;
  #drawn = 0;

  render(...gradualArguments: GradualArguments) {
    if (gradualArguments[0] !== this.#arguments?.[0]) this.#shown = 0;
    this.#arguments = gradualArguments;
    this.#drawn = 0;
    return this.#drawNext();
  }

  protected override reconnected(): void {
    this.#continue();
  }

  #drawNext(): unknown[] {
    const [, count, draw] = this.#arguments!;
    const next = this.#drawn++;
    this.#shown = Math.min(count, Math.max(this.#shown, this.#drawn));
    this.#continue();
    return Array.from({ length: this.#shown }, (_, index) => (index === next ? draw(index) : noChange));
  }

  #continue(): void {
    const [given, drawn] = [this.#arguments!, this.#drawn];
    if (drawn >= given[1]) return;
    void queueHeavyWork().then(() => {
      if (this.isConnected && given === this.#arguments && drawn === this.#drawn) this.setValue(this.#drawNext());
    });
  }
}

/**
 * Draws the first of `count` parts at once, and each other in a task of its own. While the subject stays the same, a
 * part stays in the page until it is drawn again, so the reader keeps their place.
 */
export const gradually = directive(Gradually);
