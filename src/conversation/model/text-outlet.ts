// The one way out for a conversation's text. The model keeps its bytes to itself, and whatever it hands to a view, a
// search, a copy or a save has passed a `TextOutlet`, which masks the secrets in it.
import { Deferred } from '../../async/deferred.js';
import { Masker } from '../../text/masking/masker.js';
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

/** The value of a JSON string, given with its quotes. */
const unquote = (literal: string) => (literal.includes('\\') ? (JSON.parse(literal) as string) : literal.slice(1, -1));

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

  /** The value of one JSON string, given with its quotes. */
  jsonString(literal: string, field?: string): string {
    return this.text(unquote(literal), field);
  }

  /** Any valid JSON, such as a tool's input. All but its secrets is left exactly as it was written. */
  json(json: string): string {
    return this.#masker?.json(json) ?? json;
  }

  /** A value in the conversation's document. */
  parse(json: string): unknown {
    return JSON.parse(this.#masker?.json(json, isIdField) ?? json);
  }

  body(bytes: Uint8Array): CleanBody {
    const recorded = decoder.decode(bytes);
    const text = this.#masker?.body(recorded) ?? recorded;
    const content = text === recorded ? (bytes as BlobPart) : text;
    return { text, toBlob: () => new Blob([content]) };
  }

  /** The conversation's whole document as a file to save. */
  async jsonFile(chunks: Uint8Array[]): Promise<Blob> {
    const pieces = this.#masker ? await (await savingCode.load()).maskDocument(chunks, this.#masker) : chunks;
    return new Blob(pieces as BlobPart[], { type: 'application/json' });
  }
}
