import type { Conversation } from '../model/conversation.js';
import { foldAround } from './rows.js';

/**
 * Which folds and steps the reader has opened. An open fold is remembered by the id of a step inside it, so it stays
 * open after a refresh, and when a step that is read later becomes its first.
 */
export class Folding {
  /** Goes up when a fold opens or closes. */
  revision = 0;
  readonly #unfolded = new Set<string>();
  readonly #expanded = new Set<string>();

  #peeked?: string;

  /** The first steps of a stream's open folds. */
  openFolds(conversation: Conversation, stream: number): Set<number> {
    const steps = [...this.#unfolded].map((id) => conversation.indexOf(id));
    const inStream = steps.filter((step) => step >= 0 && conversation.steps.stream[step] === stream);
    return new Set(inStream.map((step) => foldAround(conversation, step)).filter((first) => first >= 0));
  }

  toggleFold(conversation: Conversation, first: number): void {
    if (!this.#closeFold(conversation, first)) this.#unfolded.add(conversation.idOf(first));
    this.revision++;
  }

  /** Opens the fold around a step. */
  unfold(conversation: Conversation, step: number): void {
    const first = foldAround(conversation, step);
    if (first >= 0) this.#closeFold(conversation, first);
    this.#unfolded.add(conversation.idOf(step));
    this.revision++;
  }

  /** Expands a step only until the next call, so that going through search hits does not leave them all open. */
  peekAt(id: string): void {
    this.#peeked = id;
  }

  isExpanded(id: string): boolean {
    return id === this.#peeked || this.#expanded.has(id);
  }

  setExpanded(id: string, expanded: boolean): void {
    if (id === this.#peeked) this.#peeked = undefined;
    if (expanded) this.#expanded.add(id);
    else this.#expanded.delete(id);
  }

  /** Closes a fold, and returns whether it was open. */
  #closeFold(conversation: Conversation, first: number): boolean {
    const before = this.#unfolded.size;
    for (const id of this.#unfolded) {
      const step = conversation.indexOf(id);
      const sameStream = step >= 0 && conversation.steps.stream[step] === conversation.steps.stream[first];
      if (sameStream && foldAround(conversation, step) === first) this.#unfolded.delete(id);
    }
    return this.#unfolded.size < before;
  }
}
