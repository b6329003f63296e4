/** Seeded randomness (mulberry32): the same seed text gives the same values everywhere. */
export class Random {
  #state = 0x811c9dc5;

  constructor(seed: string) {
    for (const letter of seed) this.#state = Math.imul(this.#state ^ letter.charCodeAt(0), 0x01000193);
  }

  next(): number {
    const state = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** A whole number, both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<T>(list: readonly T[]): T {
    return list[this.between(0, list.length - 1)];
  }

  /** Mostly near the median with a long tail, like real sizes and durations. */
  skewed(median: number): number {
    return Math.ceil(median * Math.exp((this.next() + this.next() + this.next() - 1.5) * 2.4));
  }

  /** Splits about `total` into uneven parts of at least 1. */
  shares(total: number, parts: number): number[] {
    const weights = Array.from({ length: parts }, () => this.skewed(100));
    const sum = weights.reduce((a, b) => a + b, 0);
    return weights.map((weight) => Math.max(1, Math.round((weight / sum) * total)));
  }

  hex(length: number): string {
    let text = '';
    while (text.length < length) text += this.between(0x1000000, 0x1ffffff).toString(16).slice(1);
    return text.slice(0, length);
  }

  uuid(): string {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-8${this.hex(3)}-${this.hex(12)}`;
  }
}
