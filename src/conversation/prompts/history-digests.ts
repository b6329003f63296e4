// What the sender wrote about a call's messages in the manifests: a digest for each, and the thread that it continues.
import { asList, asObject, asString, type JsonObject } from '../content/json-value.js';
import type { FileLoader } from '../files/file-loader.js';
import type { RecordPosition } from '../model/document-types.js';
import { BodyIndex } from './body-index.js';
import { loadBodyFiles } from './rebuild.js';

/** Stands for one message. Two are the same message when both fields are equal. */
export interface Entry {
  digest: string;
  id?: string;
}

const MAX_BASE_DEPTH = 32;

/** A body's manifest as it was written. Its strings are compared, and never shown. */
export async function loadManifestData(loader: FileLoader, { seq, row }: RecordPosition): Promise<JsonObject> {
  await loadBodyFiles(loader, [seq]);
  const { parts } = await (await loader.file(seq)).record(row, loader.slice);
  return asObject(parts.at(-1)?.data);
}

export function readEntry(value: unknown): Entry | undefined {
  const { digest, id } = asObject(value);
  return typeof digest === 'string' ? { digest: digest.toLowerCase(), id: asString(id)?.toLowerCase() } : undefined;
}

function readEntries(value: unknown): Entry[] | undefined {
  const entries = asList(value).map(readEntry);
  return entries.every((entry) => entry !== undefined) ? entries : undefined;
}

/** The earlier record with this id. It is nearly always in the same file or the one before. */
async function findRecord(loader: FileLoader, id: string, before: RecordPosition) {
  const session = loader.sessionOf(loader.entry(before.seq));
  const seqs = loader.source.files
    .filter((file) => file.kind === 'provider_body' && loader.sessionOf(file) === session)
    .flatMap(({ seq }) => (seq && seq <= before.seq ? [seq] : []));
  for (const seq of seqs.sort((a, b) => b - a)) {
    await loadBodyFiles(loader, [seq]);
    const record = (await BodyIndex.of(await loader.file(seq), loader.slice)).bodyWithId(id);
    if (record) return seq < before.seq || record.row < before.row ? record : undefined;
  }
  return undefined;
}

/** One entry for each message in a request's own body, or undefined if the sender left no usable list. */
export async function loadEntries(
  loader: FileLoader,
  position: RecordPosition,
  depth = 0,
): Promise<Entry[] | undefined> {
  const { messages, history_form } = await loadManifestData(loader, position);
  const { entries, base, keep = 0, add, unavailable } = asObject(messages);
  if ([entries, base, unavailable].filter((shape) => shape !== undefined).length !== 1) return undefined;
  if (Array.isArray(entries)) return readEntries(entries);
  if (typeof base !== 'string' || typeof keep !== 'number' || depth === MAX_BASE_DEPTH) return undefined;
  const record = await findRecord(loader, base, position);
  if (record?.manifest.role !== 'request') return undefined;
  if ((await loadManifestData(loader, record)).history_form !== history_form) return undefined;
  const [start, rest] = [await loadEntries(loader, record, depth + 1), readEntries(add)];
  return start && rest && keep >= 0 && keep <= start.length ? [...start.slice(0, keep), ...rest] : undefined;
}
