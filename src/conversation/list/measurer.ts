// Asks the gateway what the listed conversations used, and only for the rows that someone wants.
import type { OapClient } from '../../oap/client.js';
import type { Prices } from '../../prices/prices.js';
import type { TimeRange } from '../../time/range.js';
import { toWidgetError, type WidgetError } from '../../widget-error.js';
import { askSpends, MAX_SPEND_ROWS } from '../ledger/gateway-routes.js';
import { rowKey, type ListedConversation } from './listing.js';
import { priceSpend, type Measured } from './measured.js';

/** Leaves some of a browser's six connections to whoever opens a conversation meanwhile. */
const MAX_MEASURED_AT_ONCE = 3;
/** After this many, the fault is hardly the conversations' own. */
const MAX_FAILURES_IN_A_ROW = 6;

export interface Terms {
  range: TimeRange;
  prices: Prices;
  coldStage: boolean;
}

interface Answer {
  terms: Terms;
  measured?: Measured;
  failure?: WidgetError;
}

export class Measurer {
  /** Set once it has given up, until `start` or `forgetFailures`. */
  failure?: WidgetError;
  /** Goes up with every answer. */
  revision = 0;
  readonly #client: OapClient;
  readonly #signal: AbortSignal;
  readonly #onChange: () => void;
  readonly #answers = new Map<string, Answer>();
  /** The rows that the gateway has said it does not know yet. */
  readonly #unknown = new Set<string>();
  readonly #measuring = new Set<string>();
  #terms?: Terms;
  #wanted: readonly ListedConversation[] = [];
  #isLookingUp = false;
  #failuresInARow = 0;

  constructor(client: OapClient, signal: AbortSignal, onChange: () => void) {
    this.#client = client;
    this.#signal = signal;
    this.#onChange = onChange;
  }

  /** Asks anew for whatever is wanted next. Earlier answers stay until they are replaced, and work under way goes on. */
  start(terms: Terms): void {
    this.#terms = { ...terms };
    this.#wanted = [];
    this.#unknown.clear();
    this.forgetFailures();
  }

  forgetFailures(): void {
    for (const [key, { failure }] of this.#answers) if (failure) this.#answers.delete(key);
    this.failure = undefined;
    this.#failuresInARow = 0;
  }

  /** Replaces what is wanted. Rows are measured in this order. */
  want(rows: readonly ListedConversation[]): void {
    this.#wanted = rows;
    this.#advance();
  }

  answerFor(row: ListedConversation): Omit<Answer, 'terms'> | undefined {
    return this.#answers.get(rowKey(row));
  }

  /** Whether it has an answer, or a failure, since the last `start`. */
  isSettled(row: ListedConversation): boolean {
    return !!this.#terms && this.#answers.get(rowKey(row))?.terms === this.#terms;
  }

  #advance(): void {
    if (this.failure || this.#isLookingUp || this.#signal.aborted) return;
    const due = this.#wanted.filter((row) => !this.isSettled(row) && !this.#measuring.has(rowKey(row)));
    const unasked = due.filter((row) => !this.#unknown.has(rowKey(row)));
    if (unasked.length > 0) void this.#lookUp(unasked.slice(0, MAX_SPEND_ROWS));
    else for (const row of due.slice(0, MAX_MEASURED_AT_ONCE - this.#measuring.size)) void this.#measure(row);
  }

  /** One request gets all that the gateway has already worked out. */
  async #lookUp(rows: ListedConversation[]): Promise<void> {
    this.#isLookingUp = true;
    await this.#ask(rows, false).catch((error: unknown) => {
      if (!this.#signal.aborted) this.failure = toWidgetError(error);
    });
    this.#isLookingUp = false;
    this.#changed();
  }

  async #measure(row: ListedConversation): Promise<void> {
    const [key, terms] = [rowKey(row), this.#terms!];
    this.#measuring.add(key);
    try {
      await this.#ask([row], true);
      this.#failuresInARow = 0;
    } catch (error) {
      if (this.#signal.aborted) return;
      const failure = toWidgetError(error);
      this.#answers.set(key, { terms, failure });
      if (++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW && failure.recovery.transient) this.failure = failure;
    }
    this.#measuring.delete(key);
    this.#changed();
  }

  async #ask(rows: ListedConversation[], measure: boolean): Promise<void> {
    const terms = this.#terms!;
    const { range, prices, coldStage } = terms;
    const conversations = rows.map(({ service, serviceInstanceName: instance, conversation, round }) => ({
      service,
      instance,
      conversation,
      round,
    }));
    const request = { range, cuts: prices.cuts, coldStage, measure, conversations };
    (await askSpends(this.#client, request, this.#signal)).forEach((spend, index) => {
      if (spend) this.#answers.set(rowKey(rows[index]), { terms, measured: priceSpend(spend, prices) });
      else this.#unknown.add(rowKey(rows[index]));
    });
  }

  #changed(): void {
    if (this.#signal.aborted) return;
    this.revision++;
    this.#advance();
    this.#onChange();
  }
}
