import { UpstreamFailure } from '../upstream/failures.js';

/** What a reply that no longer fits in memory may still hold, between its fastest reader and its slowest. */
const WINDOW_BYTES = 2_000_000;
/** How long in all one reader of such a reply may keep the others waiting, before it is cut off. */
const MAX_HOLD_UP_MS = 3000;
const HOLD_UP_CHECK_MS = 100;

export interface Cursor {
  /** The number of the next chunk to read. */
  next: number;
  heldUpMs: number;
}

/** A reply's bytes, written once and read from the start by any number of readers, each at its own speed. */
export class Recording {
  /** What it holds in memory. */
  bytes = 0;
  /** It has outgrown memory: chunks are dropped once read, so nobody else can join. */
  isPassingThrough = false;
  readonly #chunks: Buffer[] = [];
  readonly #cursors = new Set<Cursor>();
  readonly #sleepers = new Set<() => void>();
  #dropped = 0;
  #ending?: { failure?: Error };

  get readers(): number {
    return this.#cursors.size;
  }

  join(): Cursor {
    const cursor = { next: 0, heldUpMs: 0 };
    this.#cursors.add(cursor);
    return cursor;
  }

  leave(cursor: Cursor): void {
    this.#cursors.delete(cursor);
    this.#dropWhatIsRead();
    this.#wake();
  }

  /** Throws where the reply broke off, so that a cut reply never looks whole. */
  async *read(cursor: Cursor): AsyncGenerator<Buffer> {
    while (this.#cursors.has(cursor)) {
      const chunk = this.#chunks.at(cursor.next - this.#dropped);
      if (chunk) {
        cursor.next++;
        this.#dropWhatIsRead();
        yield chunk;
      } else if (this.#ending?.failure) throw this.#ending.failure;
      else if (this.#ending) return;
      else await this.#change();
    }
    throw new UpstreamFailure('A reader left, or fell too far behind a reply that is too large to keep.');
  }

  /** Resolves when there is room for more. */
  async append(chunk: Buffer): Promise<void> {
    this.#chunks.push(chunk);
    this.bytes += chunk.length;
    this.#dropWhatIsRead();
    this.#wake();
    while (this.isPassingThrough && this.bytes > WINDOW_BYTES) await this.#waitForSlowest();
  }

  end(failure?: Error): void {
    this.#ending = { failure };
    this.#wake();
  }

  async #waitForSlowest(): Promise<void> {
    const cursors = [...this.#cursors];
    const isAnyoneWaiting = cursors.some(({ next }) => next === this.#dropped + this.#chunks.length);
    const slowest = cursors.filter(({ next }) => next === this.#dropped);
    const startMs = performance.now();
    const timer = setTimeout(() => this.#wake(), HOLD_UP_CHECK_MS);
    await this.#change();
    clearTimeout(timer);
    if (!isAnyoneWaiting) return;
    for (const cursor of slowest) {
      cursor.heldUpMs += Math.min(performance.now() - startMs, HOLD_UP_CHECK_MS);
      if (cursor.heldUpMs > MAX_HOLD_UP_MS) this.leave(cursor);
    }
  }

  #dropWhatIsRead(): void {
    if (!this.isPassingThrough) return;
    const slowest = Math.min(...[...this.#cursors].map(({ next }) => next));
    const read = this.#chunks.splice(0, slowest - this.#dropped);
    this.#dropped += read.length;
    for (const { length } of read) this.bytes -= length;
    if (read.length > 0) this.#wake();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => this.#sleepers.add(resolve));
  }

  #wake(): void {
    for (const wake of this.#sleepers) wake();
    this.#sleepers.clear();
  }
}
