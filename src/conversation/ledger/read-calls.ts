// Completes a ledger from the stored files.
import { WidgetError } from '../../widget-error.js';
import { isObject } from '../content/json-value.js';
import { isStoredFault } from '../files/failures.js';
import { FileLoader, totalBytes, type FileSource } from '../files/file-loader.js';
import type { Conversation } from '../model/conversation.js';
import type { RecordPosition, StoredFile } from '../model/document-types.js';
import { BLOCKS, ROWS } from '../model/step-columns.js';
import { modelCalls, type CallFacts, type CallUsage, type Ledger, type LedgerCall } from './ledger.js';

/** Only here are a call's input counts known to be final from its first record on. */
const DIALECT_WITH_EARLY_INPUT = 'claude-code/1';
/** Files are read this much at a time and then let go, so that a long conversation needs no more memory. */
const BATCH_BYTES = 8 * 2 ** 20;
const MAX_MODEL_LENGTH = 300;

/** The calls whose records have not been read, by the file in which they start. */
export type UnreadCalls = Map<StoredFile, { step: number; call: LedgerCall }[]>;

function firstRecordOf({ steps }: Conversation, step: number): RecordPosition {
  const record = Math.floor(steps.position[step] / BLOCKS);
  return { seq: Math.floor(record / ROWS), row: record % ROWS };
}

/** The first record nearly always tells all, and comes from the index. Only the others need the step to be parsed. */
function* recordsOf(conversation: Conversation, step: number): Generator<RecordPosition> {
  yield firstRecordOf(conversation, step);
  yield* conversation.node(step).refs ?? [];
}

/** Null unless the counts are whole numbers, and not all zero: every real call reads something. */
function inputOf(usage: unknown): CallUsage | null {
  if (!isObject(usage)) return null;
  const counts = [usage.in, usage.cache_read, usage.cache_write].map((count) => count ?? 0);
  if (!counts.every((count): count is number => count === Number(count) >>> 0) || !counts.some(Boolean)) return null;
  return { in: counts[0], out: null, cache_read: counts[1], cache_write: counts[2] };
}

/** A call's model and tokens. Records that are missing or damaged are passed over; a failed download rejects. */
export async function readCall(loader: FileLoader, conversation: Conversation, step: number): Promise<CallFacts> {
  const facts: CallFacts = { model: null, usage: conversation.usageOf(step) ?? null };
  for (const { seq, row } of recordsOf(conversation, step)) {
    try {
      const file = await loader.file(seq);
      const { model = '', usage } = await file.record(row, loader.slice);
      facts.model ||= model.slice(0, MAX_MODEL_LENGTH);
      const hasEarlyInput = file.dialect === DIALECT_WITH_EARLY_INPUT;
      if (hasEarlyInput) facts.usage ??= inputOf(usage);
      if (facts.model && (facts.usage || !hasEarlyInput)) break;
    } catch (error) {
      if (!(error instanceof WidgetError && isStoredFault(error))) throw error;
    }
  }
  return facts;
}

export function unreadCalls(conversation: Conversation, { calls }: Ledger): UnreadCalls {
  const entries = new Map(conversation.files.map((entry) => [entry.seq, entry]));
  const unread: UnreadCalls = new Map();
  modelCalls(conversation).forEach((step, place) => {
    const entry = entries.get(firstRecordOf(conversation, step).seq);
    if (!entry || calls[place].model !== null) return;
    if (!unread.has(entry)) unread.set(entry, []);
    unread.get(entry)!.push({ step, call: calls[place] });
  });
  return unread;
}

/** Takes the next files to download together, which have to be of one session. */
function takeBatch(waiting: StoredFile[], loader: FileLoader): StoredFile[] {
  const batch = waiting.splice(0, 1);
  const session = loader.sessionOf(batch[0]);
  while (waiting.length > 0 && totalBytes(batch) < BATCH_BYTES && loader.sessionOf(waiting[0]) === session) {
    batch.push(waiting.shift()!);
  }
  return batch;
}

/** Fills in the unread calls where they stand in their ledger, so what was read before a failure is kept. */
export async function readCalls(
  conversation: Conversation,
  unread: UnreadCalls,
  source: FileSource,
  { signal, onProgress }: { signal: AbortSignal; onProgress?: (readBytes: number) => void },
): Promise<void> {
  // One string for each model, in place of one for each call.
  const models = new Map<string | null, string | null>();
  let readBytes = 0;
  for (const waiting = [...unread.keys()]; waiting.length > 0;) {
    const loader = new FileLoader(source, { signal, onProgress: (bytes) => onProgress?.(readBytes + bytes) });
    const batch = takeBatch(waiting, loader);
    await loader.load(batch);
    for (const { step, call } of batch.flatMap((entry) => unread.get(entry)!)) {
      const { model, usage } = await readCall(loader, conversation, step);
      if (!models.has(model)) models.set(model, model);
      Object.assign(call, { model: models.get(model), usage: call.usage ?? usage });
    }
    readBytes += totalBytes(batch);
  }
}
