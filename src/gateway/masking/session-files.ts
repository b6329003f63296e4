import { TimeSlice } from '../../async/scheduler.js';
import { parseJson, asObject } from '../../conversation/content/json-value.js';
import { decodeUtf8, NEWLINE } from '../../conversation/files/bytes.js';
import { DataFile } from '../../conversation/files/data-file.js';
import { fileMissing, storedFault } from '../../conversation/files/failures.js';
import { MAX_SEQS_PER_REQUEST } from '../../conversation/files/file-loader.js';
import { readFramedFiles, type FramedFile } from '../../conversation/files/framing.js';
import type { BodyFiles } from '../../conversation/prompts/rebuild.js';
import type { WidgetError } from '../../widget-error.js';

/** Asks OAP for other files of the same session, and gives its reply unmasked and uncompressed. */
export type FetchStoredFiles = (seqs: number[]) => Promise<AsyncIterable<Uint8Array>>;

interface Entry {
  seq: number;
}

export function holdsBodies({ bytes }: FramedFile): boolean {
  return asObject(parseJson(decodeUtf8(bytes.subarray(0, bytes.indexOf(NEWLINE) + 1)))).kind === 'provider_body';
}

/** Lets a reader of web streams take a Node stream. Cancelling one ends the other. */
function toStream(reply: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  const pieces = reply[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await pieces.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void pieces.return?.().catch(() => {}),
  });
}

/**
 * The files that a session's prompts are built from, held while one reply is masked. The gateway has no document that
 * lists them, so any earlier number may be one.
 */
export class SessionFiles implements BodyFiles<Entry> {
  readonly slice = new TimeSlice();
  readonly #fetchFiles: FetchStoredFiles;
  readonly #outcomes = new Map<number, DataFile | WidgetError>();

  constructor(fetchFiles: FetchStoredFiles) {
    this.#fetchFiles = fetchFiles;
  }

  read(reply: AsyncIterable<Uint8Array>): AsyncGenerator<FramedFile> {
    return readFramedFiles(toStream(reply), this.slice);
  }

  /** Checks a file against its digests, and keeps it if it holds bodies. */
  async open(framed: FramedFile): Promise<DataFile | WidgetError> {
    const { seq, digest } = framed.naming;
    const outcome = await DataFile.open(framed, digest, this.slice).catch(storedFault);
    this.#outcomes.set(seq, holdsBodies(framed) ? outcome : fileMissing(seq));
    return outcome;
  }

  /** This file and all before it, latest first. */
  upTo(seq: number): Entry[] {
    return Array.from({ length: seq }, (_, index) => ({ seq: seq - index }));
  }

  outcome({ seq }: Entry): DataFile | WidgetError | undefined {
    return this.#outcomes.get(seq);
  }

  async load(entries: Entry[]): Promise<void> {
    for (let first = 0; first < entries.length; first += MAX_SEQS_PER_REQUEST) {
      const seqs = entries.slice(first, first + MAX_SEQS_PER_REQUEST).map(({ seq }) => seq);
      for await (const framed of this.read(await this.#fetchFiles(seqs))) {
        if (holdsBodies(framed)) await this.open(framed);
      }
      for (const seq of seqs) if (!this.#outcomes.has(seq)) this.#outcomes.set(seq, fileMissing(seq));
    }
  }
}
