// The one way out for a conversation's text. The model keeps its bytes to itself, and whatever it hands to a view, a
// search, a copy or a save has passed `TextOutlet.text`. To change how all text is cleaned, change this file.
import { TimeSlice } from '../../async/scheduler.js';
import { parseJson } from '../content/json-value.js';

/**
 * Rewrites one string, with its JSON escapes already undone. It sees every string, object keys included, and may see
 * the same one many times. It should leave ids and keywords as they are: a step whose id changes cannot be selected.
 * @param field The key that the string is the value of, if there is one.
 */
export type Cleaner = (text: string, field?: string) => string;

/** A request or response, to show and to save. */
export interface CleanBody {
  text: string;
  /** The recorded bytes exactly, unless cleaning changed the text. */
  toBlob: () => Blob;
}

/** It keeps a byte order mark, so that a saved file does too. */
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The index just after the JSON string that opens at `start`. */
function stringEnd(json: string, start: number): number {
  let index = start + 1;
  while (index < json.length && json[index] !== '"') index += json[index] === '\\' ? 2 : 1;
  return index + 1;
}

/** The value of a JSON string, given with its quotes. */
const unquote = (literal: string) => (literal.includes('\\') ? (JSON.parse(literal) as string) : literal.slice(1, -1));

export class TextOutlet {
  /** The cleaner of every outlet made from now on. Without one, text leaves as it was recorded, at no cost. */
  static defaultCleaner?: Cleaner;

  readonly #cleaner = TextOutlet.defaultCleaner;

  /** False when text leaves as it was recorded, so that its bytes tell what it will say. */
  get mayChangeText(): boolean {
    return this.#cleaner !== undefined;
  }

  text(text: string, field?: string): string {
    return this.#cleaner ? this.#cleaner(text, field) : text;
  }

  /** The value of one JSON string, given with its quotes. */
  jsonString(literal: string, field?: string): string {
    return this.text(unquote(literal), field);
  }

  /** Valid JSON, with each of its strings cleaned. All that stays the same is left exactly as it was written. */
  json(json: string): string {
    return this.mayChangeText ? [...this.#cleanPieces(json)].join('') : json;
  }

  parse(json: string): unknown {
    return JSON.parse(this.json(json));
  }

  /** A request or response is usually JSON, but can be any text, such as an error page. */
  body(bytes: Uint8Array): CleanBody {
    const recorded = decoder.decode(bytes);
    const isJson = this.mayChangeText && parseJson(recorded) !== undefined;
    const text = isJson ? this.json(recorded) : this.text(recorded);
    const content = text === recorded ? (bytes as BlobPart) : text;
    return { text, toBlob: () => new Blob([content]) };
  }

  /** A whole JSON document as a file to save. */
  async jsonFile(chunks: Uint8Array[]): Promise<Blob> {
    const recorded = new Blob(chunks as BlobPart[], { type: 'application/json' });
    if (!this.mayChangeText) return recorded;
    const json = decoder.decode(await recorded.arrayBuffer());
    const slice = new TimeSlice();
    const pieces: string[] = [];
    for (const piece of this.#cleanPieces(json)) {
      pieces.push(piece);
      if (slice.over) await slice.next();
    }
    return new Blob([pieces.join('')], { type: recorded.type });
  }

  /** Cuts valid JSON after each of its strings, and cleans that string. */
  *#cleanPieces(json: string): Generator<string> {
    let end = 0;
    let previous = '';
    for (let start = json.indexOf('"'); start >= 0; start = json.indexOf('"', end)) {
      const between = json.slice(end, start);
      end = stringEnd(json, start);
      const literal = json.slice(start, end);
      const value = unquote(literal);
      const cleaned = this.text(value, between.trim() === ':' ? previous : undefined);
      yield between + (cleaned === value ? literal : JSON.stringify(cleaned));
      previous = value;
    }
    yield json.slice(end);
  }
}
