import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Locale, Phrase } from '../../src/text/locale.js';
import type { TimeRange } from '../../src/time/range.js';
import { fromWall, toWall } from '../../src/time/zone.js';
import { toWidgetError } from '../../src/widget-error.js';

type Ends = Record<'from' | 'to', string>;

/** An absolute range while the reader types it, on the clock of one zone. */
export class RangeDraft {
  readonly #typed: Ends;
  #problem?: Phrase;

  constructor(
    readonly host: ReactiveControllerHost,
    { fromMs, toMs }: TimeRange,
    readonly zone: string | undefined,
  ) {
    const text = (epochMs: number) => new Date(toWall(epochMs, zone)).toISOString().slice(0, 16);
    this.#typed = { from: text(fromMs), to: text(toMs) };
  }

  /** `apply` gets ISO 8601 instants, and may throw a `WidgetError` to refuse them. */
  render(locale: Locale, apply: (range: Ends) => void, cancel: () => void): TemplateResult {
    const { msg } = locale;
    // Not a form: a sandboxed frame never submits one.
    const submit = (event: Event) => {
      event.preventDefault();
      this.#submit(apply);
      this.host.requestUpdate();
    };
    const field = (end: keyof Ends, label: string) =>
      html`<div class="field">
        <label for=${end}>${label}</label>
        <input
          id=${end}
          type="datetime-local"
          .value=${live(this.#typed[end])}
          @input=${({ target }: Event) => (this.#typed[end] = (target as HTMLInputElement).value)}
          @keydown=${(event: KeyboardEvent) => event.key === 'Enter' && submit(event)}
        />
      </div>`;
    return html`<div class="group custom">
      ${this.#problem ? html`<p class="problem" role="alert">${this.#problem(locale)}</p>` : nothing}
      ${field('from', msg('From'))} ${field('to', msg('To'))}
      <span class="muted">${this.zone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone}</span>
      <span class="group"
        ><button class="apply" @click=${submit}>${msg('Apply')}</button>
        <button @click=${cancel}>${msg('Cancel')}</button></span
      >
    </div>`;
  }

  #submit(apply: (range: Ends) => void): void {
    const wallsMs = [this.#typed.from, this.#typed.to].map((text) => Date.parse(`${text}Z`));
    if (!(wallsMs[0] < wallsMs[1])) {
      this.#problem = ({ msg }) => msg('Enter both dates and times, with From before To.');
      return;
    }
    try {
      const [from, to] = wallsMs.map((wallMs) => new Date(fromWall(wallMs, this.zone)).toISOString());
      apply({ from, to });
    } catch (error) {
      this.#problem = toWidgetError(error).describe;
    }
  }
}
