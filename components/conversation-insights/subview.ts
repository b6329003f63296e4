import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Scope } from '../../src/conversation/insights/scope.js';
import type { LedgerState } from '../../src/conversation/ledger/ledger-reading.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import type { Cell } from '../../src/text/csv.js';
import type { ViewInputs } from '../shared/conversation/conversation-view.js';

/** What every figure is worked out from. The conversation is complete. */
export interface Figures {
  conversation: Conversation;
  scope: Scope;
}

/** What the insights are drawn from. */
export interface InsightsInputs extends ViewInputs, Figures {
  ledger: LedgerState;
  select(step: number): void;
}

/** What one value of the `view` attribute shows below the totals. */
export interface Subview {
  render(inputs: InsightsInputs): unknown;
  /** The headings, then the rows. */
  csv(inputs: InsightsInputs): Cell[][];
}

/** A native picker whose name only screen readers get, since its options explain themselves. */
export function picker<Value extends string | number>(
  label: string,
  options: [value: Value, text: string][],
  current: Value,
  onChange: (value: Value) => void,
): TemplateResult {
  return html`<select
    aria-label=${label}
    title=${label}
    @change=${({ target }: Event) => onChange(options[(target as HTMLSelectElement).selectedIndex][0])}
  >
    ${options.map(([value, text]) => html`<option .selected=${live(value === current)}>${text}</option>`)}
  </select>`;
}

/** Remembers the last result, so that a table or plot is given the same object until an input changes. */
export class Memo<T> {
  #inputs: unknown[] = [];
  #value!: T;

  get(inputs: unknown[], compute: () => T): T {
    if (inputs.some((input, index) => input !== this.#inputs[index])) {
      this.#value = compute();
      this.#inputs = inputs;
    }
    return this.#value;
  }
}
