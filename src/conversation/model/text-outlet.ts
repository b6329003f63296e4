// The one way out for a conversation's text. The model keeps its bytes to itself, and whatever it hands to a view, a
// search, a copy or a save has passed a `TextOutlet`, which masks the secrets in it.
import { Deferred } from '../../async/deferred.js';
import { Masker } from '../../text/masking/masker.js';
import { isIdField } from './id-fields.js';

const savingCode = new Deferred(() => import('./mask-document.js'));

export class TextOutlet {
  /** `long-outlet.ts` masks with it what is too long for one go. */
  readonly masker?: Masker;

  constructor({ showsSecrets = false, masker = new Masker() } = {}) {
    this.masker = showsSecrets ? undefined : masker;
  }

  /** False with `secrets="show"`, when text leaves as it came. */
  get masks(): boolean {
    return this.masker !== undefined;
  }

  /** @param field The key that the string is the value of, if there is one. */
  text(text: string, field = ''): string {
    return this.masker && !isIdField(field) ? this.masker.text(text) : text;
  }

  /** A value in the conversation's document. */
  parse(json: string): unknown {
    return JSON.parse(this.masker?.json(json, isIdField) ?? json);
  }

  /** The conversation's whole document as a file to save. */
  async jsonFile(chunks: Uint8Array[]): Promise<Blob> {
    const pieces = this.masker ? await (await savingCode.load()).maskDocument(chunks, this.masker) : chunks;
    return new Blob(pieces as BlobPart[], { type: 'application/json' });
  }
}
