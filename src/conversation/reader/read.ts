import { nextTask, SLICE_MS } from '../../async/scheduler.js';
import { WidgetError } from '../../widget-error.js';
import type { Conversation } from '../model/conversation.js';
import { ByteStore } from './byte-store.js';
import { DocumentVisitor } from './document-visitor.js';
import { cutOff, MAX_DOCUMENT_BYTES, tooLarge, wrongFormat } from './errors.js';
import { IndexWriter } from './index-writer.js';
import { JsonScanner } from './json-scanner.js';

export interface ReadOptions {
  signal?: AbortSignal;
  /** Called as soon as the first steps exist, after every time slice, and when reading has ended. */
  onProgress?: () => void;
  /** Called once the first steps exist, if there is more to read. Reading waits for it, so that they show sooner. */
  onFirstSteps?: () => Promise<void> | undefined;
}

/** How much is scanned before the time is checked. It takes a few milliseconds even before the JIT has warmed up. */
const PIECE_BYTES = 16_384;
/** Enough to tell what a document is. */
const OPENING_BYTES = 64;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const isInMark = (byte: number, index: number) => byte === BYTE_ORDER_MARK[index];

/**
 * Reads an `asz.view` document into an empty conversation, a few milliseconds at a time. It rejects with a
 * `WidgetError`, the stream's own included, or with the signal's reason. What was read until then stays usable.
 */
export async function readConversation(
  body: ReadableStream<Uint8Array>,
  into: Conversation,
  { signal, onProgress, onFirstSteps }: ReadOptions = {},
): Promise<void> {
  const reader = body.getReader();
  const cancel = () => void reader.cancel().catch(() => {});
  const writer = new IndexWriter(into);
  const bytes = new ByteStore();
  into.useBytes(bytes);
  const document = new DocumentVisitor(writer, bytes);
  let sliceEnd: Promise<void> | undefined;
  let sliceEndMs = 0;

  function report(): void {
    into.announceProgress();
    onProgress?.();
  }

  /** Adds the next chunk to the bytes. Returns false at the end of the stream, or if it breaks after a whole document. */
  async function receive(isWhole = false): Promise<boolean> {
    signal?.throwIfAborted();
    const chunk = await reader.read().then(
      ({ value }) => value,
      (error: unknown) => {
        signal?.throwIfAborted();
        if (!isWhole) throw error instanceof WidgetError ? error : cutOff();
      },
    );
    signal?.throwIfAborted();
    if (!chunk) return false;
    if (bytes.length + chunk.length > MAX_DOCUMENT_BYTES) throw tooLarge();
    bytes.append(chunk);
    return true;
  }

  async function scan(scanner: JsonScanner, endOffset: number): Promise<void> {
    while (scanner.offset < endOffset) {
      // The report is scheduled when a time slice starts, so that it also comes if no further chunk arrives.
      if (!sliceEnd) {
        sliceEndMs = performance.now() + SLICE_MS;
        sliceEnd = nextTask().then(() => {
          sliceEnd = undefined;
          if (!into.ended) report();
        });
      }
      const hadSteps = into.stepCount > 0;
      scanner.scanTo(Math.min(endOffset, scanner.offset + PIECE_BYTES));
      into.revision++;
      const hasFirstSteps = !hadSteps && into.stepCount > 0;
      if (performance.now() > sliceEndMs || hasFirstSteps) {
        await sliceEnd;
        if (hasFirstSteps && !scanner.done) await onFirstSteps?.();
        signal?.throwIfAborted();
      }
    }
  }

  signal?.addEventListener('abort', cancel);
  try {
    while (bytes.length < OPENING_BYTES && (await receive()));
    const hasMark = bytes.length === 0 || bytes.slice(0, Math.min(bytes.length, 3)).every(isInMark);
    if (hasMark && bytes.length <= BYTE_ORDER_MARK.length) throw cutOff();
    const opening = bytes.text(0, Math.min(bytes.length, OPENING_BYTES));
    if (!/^\s*(\{(?!\0)|$)/.test(opening)) throw wrongFormat(opening);

    const scanner = new JsonScanner(bytes, document, hasMark ? BYTE_ORDER_MARK.length : 0);
    do await scan(scanner, bytes.length);
    while (await receive(scanner.done));
    if (!scanner.done) throw cutOff();
    document.checkFormat();

    for (const section of ['talks', 'loose'] as const) {
      const range = document.postponed.get(section);
      if (!range) continue;
      document.replay(section);
      await scan(new JsonScanner(bytes, document, range[0]), range[1]);
    }
    into.complete = true;
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
    writer.placeUntimedSteps();
    into.ended = true;
    into.revision++;
    if (signal?.aborted) into.announceProgress();
    else report();
  }
}
