// The one way out for a conversation's text. The model keeps its bytes to itself, and whatever it hands to a view, a
// search, a copy or a save has passed a `TextOutlet`, which masks the secrets in it.
import { Deferred } from '../../async/deferred.js';
import type { TimeSlice } from '../../async/scheduler.js';
import { Masker } from '../../text/masking/masker.js';
import { MAX_STRING_BYTES } from '../reader/byte-store.js';
import { isIdField } from './id-fields.js';

/** A request or response, to show and to save. */
export interface CleanBody {
  text: string;
  /** The recorded bytes exactly, unless a secret was masked. */
  toBlob: () => Blob;
}

/** It keeps a byte order mark, so that a saved file does too. */
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const savingCode = new Deferred(() => import('./mask-document.js'));
export const longStringCode = new Deferred(() => import('./long-strings.js'));

/** The value of a JSON string, given with its quotes. */
export const unquote = (literal: string) =>
  literal.includes('\\') ? (JSON.parse(literal) as string) : literal.slice(1, -1);

export class TextOutlet {
  readonly #masker?: Masker;

  constructor({ showsSecrets = false, masker = new Masker() } = {}) {
    this.#masker = showsSecrets ? undefined : masker;
  }

  /** False with `secrets="show"`, when text leaves as it came. */
  get masks(): boolean {
    return this.#masker !== undefined;
  }

  /** @param field The key that the string is the value of, if there is one. */
  text(text: string, field = ''): string {
    return this.#masker && !isIdField(field) ? this.#masker.text(text) : text;
  }

  /** Like `text`, for one of any length. */
  async longText(text: string, slice: TimeSlice): Promise<string> {
    if (!this.#masker || text.length <= MAX_STRING_BYTES) return this.text(text);
    return (await longStringCode.load()).maskText(text, this.#masker, slice);
  }

  /** One text, in pieces. */
  async pieces(pieces: string[], slice: TimeSlice): Promise<string[]> {
    return this.#masker ? (await longStringCode.load()).maskPieces(pieces, this.#masker, slice) : pieces;
  }

  /** Valid JSON of any length. All but its secrets is left exactly as it was written. */
  async json(json: string, slice: TimeSlice, isKept?: typeof isIdField): Promise<string> {
    if (!this.#masker || json.length <= MAX_STRING_BYTES) return this.#masker?.json(json, isKept) ?? json;
    return (await longStringCode.load()).maskJson(json, this.#masker, slice, isKept);
  }

  /** A value in the conversation's document. */
  parse(json: string): unknown {
    return JSON.parse(this.#masker?.json(json, isIdField) ?? json);
  }

  async body(bytes: Uint8Array, slice: TimeSlice): Promise<CleanBody> {
    const recorded = decoder.decode(bytes);
    const text =
      this.#masker && recorded.length > MAX_STRING_BYTES
        ? await (await longStringCode.load()).maskBody(recorded, this.#masker, slice)
        : (this.#masker?.body(recorded) ?? recorded);
    const content = text === recorded ? (bytes as BlobPart) : text;
    return { text, toBlob: () => new Blob([content]) };
  }

  /** The conversation's whole document as a file to save. */
  async jsonFile(chunks: Uint8Array[]): Promise<Blob> {
    const pieces = this.#masker ? await (await savingCode.load()).maskDocument(chunks, this.#masker) : chunks;
    return new Blob(pieces as BlobPart[], { type: 'application/json' });
  }
}
