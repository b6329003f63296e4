import type { Conversation } from '../model/conversation.js';
import { foldAround } from './rows.js';

/**
 * What the reader has opened. It is kept by step id, and a fold is open when it holds one of the kept steps, so it
 * survives both a refresh and steps that arrive at a fold's start.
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
    if (!this.#forgetFold(conversation, first)) this.#unfolded.add(conversation.idOf(first));
    this.revision++;
  }

  /** Opens the fold around a step. */
  unfold(conversation: Conversation, step: number): void {
    const first = foldAround(conversation, step);
    if (first >= 0) this.#forgetFold(conversation, first);
    this.#unfolded.add(conversation.idOf(step));
    this.revision++;
  }

  /** Expands a step until the next one is peeked at, so that stepping through hits leaves no trail. */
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

  /** Returns whether it was open. */
  #forgetFold(conversation: Conversation, first: number): boolean {
    const before = this.#unfolded.size;
    for (const id of this.#unfolded) {
      const step = conversation.indexOf(id);
      const sameStream = step >= 0 && conversation.steps.stream[step] === conversation.steps.stream[first];
      if (sameStream && foldAround(conversation, step) === first) this.#unfolded.delete(id);
    }
    return this.#unfolded.size < before;
  }
}
