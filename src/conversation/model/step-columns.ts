/** The bits of `StepColumns.flags`. */
export const StepFlag = {
  /** It has no time of its own, so `timeMs` is only a place to draw it. Never show that time. */
  untimed: 1,
  /** A tool or agent call with `failed: true`. Without it the call succeeded, or the runtime did not say. */
  failed: 2,
  /** A provider error, an interruption or a synthetic reply that reports an error. */
  error: 4,
  /** `failed` or `error`: what `only="failures"` keeps. */
  failure: 6,
  /** A model call that reported its tokens. All zeros are no report, since every real call reads something. */
  hasUsage: 8,
  /** The time from request to result is known, though it may be 0. */
  hasDuration: 16,
  /** A model call whose message list is not the previous one extended. */
  historyChanged: 32,
  systemChanged: 64,
  /** A model call whose request body was captured. */
  hasPrompt: 128,
  /** A reply that the client wrote in the model's place, or the call around it, which never happened. */
  synthetic: 256,
  /** A model call that never finished, whose input counts the ledger found in the stored files. Its output is unknown. */
  inputOnly: 512,
  /** `hasUsage` or `inputOnly`: what the call read is known. */
  hasInput: 520,
  /** Its text, or its result, has been looked through and needs no mask. That is learnt when it is first read. */
  cleanText: 1024,
  cleanResult: 2048,
} as const;

// A position fills the 53 exact bits of a number: 20 for the file, 22 for the record and 11 for the part.
export const ROWS = 2 ** 22;
export const BLOCKS = 2 ** 11;

/**
 * The index: one typed array per fact, with a step's index as the row. Rows from `Conversation.stepCount` on are
 * unused. The arrays are replaced when they grow, so do not keep one across an `await` while the document loads.
 */
export class StepColumns {
  /** When it happened. An untimed step is put a millisecond from its neighbour in its stream. */
  timeMs = new Float64Array();
  /** When its result came, waiting included. For an instant it equals `timeMs`. */
  endMs = new Float64Array();
  /** Its kind, as an index into `Conversation.names`. */
  kind = new Uint32Array();
  /** A `Lane`. */
  lane = new Uint8Array();
  /** `StepFlag` bits. */
  flags = new Uint16Array();
  /** An index into `Conversation.streams`. */
  stream = new Uint32Array();
  /** An index into `Conversation.talks`, or -1 for a loose step such as a context reset. */
  talk = new Int32Array();
  /** The step it lies in, normally a model call, or -1. It is set when that step has been read, just after this one. */
  parent = new Int32Array();
  /** Its file, record and part as one number, to sort a stream by. A step that cites none has the previous step's. */
  position = new Float64Array();
  /** Its tool's name, as an index into `Conversation.names`. 0 is ''. */
  name = new Uint32Array();
  /** A model call's model, likewise. Most documents name none, and the ledger fills it in. */
  model = new Uint32Array();
  /** Uncached input tokens. All four counts are 0 without `StepFlag.hasInput`. */
  tokensIn = new Uint32Array();
  tokensOut = new Uint32Array();
  cacheRead = new Uint32Array();
  cacheWrite = new Uint32Array();
  /** The sizes of the whole text and the whole result, not of their previews. */
  textBytes = new Uint32Array();
  resultBytes = new Uint32Array();

  // Where its bytes are, for `Conversation` to read. A field that is absent has an empty range.
  start = new Uint32Array();
  end = new Uint32Array();
  childrenStart = new Uint32Array();
  childrenEnd = new Uint32Array();
  idStart = new Uint32Array();
  idEnd = new Uint32Array();
  textStart = new Uint32Array();
  textEnd = new Uint32Array();
  resultStart = new Uint32Array();
  resultEnd = new Uint32Array();
  idHash = new Int32Array();
  /** The previous step in the same bucket of the id table, or -1. */
  sameBucket = new Int32Array();

  /** Gives every column this many rows. */
  resize(rows: number): void {
    for (const [name, column] of Object.entries(this) as [string, Uint8Array][]) {
      const resized = new (column.constructor as Uint8ArrayConstructor)(rows);
      resized.set(column.subarray(0, rows));
      Object.assign(this, { [name]: resized });
    }
  }
}
