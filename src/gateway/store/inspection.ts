// OAP marks neither the end of a reply nor a break in it, so a reply is inspected on its way to see if it may be kept.

export interface Inspection {
  see(chunk: Buffer): void;
  readonly isWhole: boolean;
}

export interface DocumentFacts {
  round?: number;
  isVerified: boolean;
  lastActivityMs?: number;
}

const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, NEWLINE] = Buffer.from('"\\{}\n');
/** `head` and `summary` come first, after a few short fields. */
const OPENING_BYTES = 256 * 1024;

/** A document is whole when its outermost object has closed. */
export class DocumentInspection implements Inspection {
  readonly facts: DocumentFacts = { isVerified: false };
  #opening: Buffer[] | undefined = [];
  #seenBytes = 0;
  #depth = 0;
  #hasClosed = false;
  #isInString = false;
  /** 1 if the last chunk ended in the middle of an escape. */
  #skipBytes = 0;

  get isWhole(): boolean {
    return this.#hasClosed && this.#depth === 0;
  }

  see(chunk: Buffer): void {
    if (this.#seenBytes > OPENING_BYTES) this.#opening = undefined;
    this.#opening?.push(chunk);
    let isInString = this.#isInString;
    let at = this.#skipBytes;
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === QUOTE) isInString = !isInString;
      else if (byte === BACKSLASH) at++;
      else if (isInString) continue;
      else if (byte === OPEN_BRACE) this.#depth++;
      else if (byte === CLOSE_BRACE) this.#close(this.#seenBytes + at + 1);
    }
    this.#isInString = isInString;
    this.#skipBytes = at - chunk.length;
    this.#seenBytes += chunk.length;
  }

  #close(endOffset: number): void {
    if (--this.#depth === 0) this.#hasClosed = true;
    if (this.#depth !== 1 || !this.#opening) return;
    try {
      const { head, summary } = JSON.parse(`${String(Buffer.concat(this.#opening, endOffset))}}`) as {
        head?: { round?: number };
        summary?: { state?: string; to?: number };
      };
      if (!head || !summary) return;
      Object.assign(this.facts, {
        round: head.round,
        isVerified: summary.state === 'verified',
        lastActivityMs: summary.to,
      });
    } catch {
      // An unusual opening only means that the document counts as unverified.
    }
    this.#opening = undefined;
  }
}

/** Stored files are whole when each one that was asked for has come to its end. One that is left out may yet arrive. */
export class FilesInspection implements Inspection {
  readonly #missing: Set<number>;
  #namingLine = '';
  #fileBytesLeft = 0;

  constructor(seqs: number[]) {
    this.#missing = new Set(seqs);
  }

  get isWhole(): boolean {
    return this.#missing.size === 0 && this.#fileBytesLeft === 0;
  }

  see(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      const skipped = Math.min(this.#fileBytesLeft, chunk.length - at);
      this.#fileBytesLeft -= skipped;
      at += skipped;
      const end = chunk.indexOf(NEWLINE, at);
      this.#namingLine += chunk.toString('latin1', at, end < 0 ? undefined : end);
      if (end < 0) return;
      if (this.#namingLine) this.#startFile();
      at = end + 1;
    }
  }

  #startFile(): void {
    try {
      const { seq, bytes } = JSON.parse(this.#namingLine) as { seq: number; bytes: number };
      this.#missing.delete(seq);
      this.#fileBytesLeft = bytes >= 0 ? bytes : Infinity;
    } catch {
      this.#fileBytesLeft = Infinity;
    }
    this.#namingLine = '';
  }
}
