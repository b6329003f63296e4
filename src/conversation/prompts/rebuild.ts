// A request or response is stored as a recipe, its manifest, because each repeats most of the one before. The recipe's
// segments are literal text, parts of the same record, pieces stored earlier, and copies of the start of an earlier
// body, which is called its base.
import type { TimeSlice } from '../../async/scheduler.js';
import { WidgetError } from '../../widget-error.js';
import type { RecordPosition, StoredFile } from '../model/document-types.js';
import { digestOf, joinBytes } from '../files/bytes.js';
import type { DataFile } from '../files/data-file.js';
import type { FileLoader } from '../files/file-loader.js';
import { BodyIndex, type BodyRecord, type PartBytes } from './body-index.js';
import { bodyDamaged, bodyIncomplete, bodyOverLimit } from './failures.js';
import type { Copy, Manifest } from './manifest.js';

/** A request or response, byte for byte as it was recorded. */
export interface RebuiltBody {
  manifest: Manifest;
  bytes: Uint8Array;
  /** Other files were stored under the number of its file. */
  hasCopies: boolean;
}

interface Numbered {
  seq?: number | null;
}

/** What building a body needs of a `FileLoader`. The gateway has one of its own. */
export interface BodyFiles<Entry> {
  slice: TimeSlice;
  outcome(entry: Entry): DataFile | WidgetError | undefined;
  load(entries: Entry[], mayNeed: Entry[]): Promise<void>;
}

/** Copies of copies can multiply a small recipe without end. */
const MAX_SEGMENTS = 200_000;

const utf8 = new TextEncoder();

/** Every file that a body in `own` could be built from, latest first. */
function bodyFilesUpTo(loader: FileLoader, own: StoredFile): StoredFile[] {
  const session = loader.sessionOf(own);
  const isEarlier = (entry: StoredFile) =>
    entry.kind === 'provider_body' && entry.seq && entry.seq < own.seq! && loader.sessionOf(entry) === session;
  return [own, ...loader.source.files.filter(isEarlier).sort((a, b) => b.seq! - a.seq!)];
}

/** Fetches the files that hold these bodies together. The size that the reader may be asked about covers them all. */
export async function loadBodyFiles(loader: FileLoader, seqs: number[]): Promise<void> {
  const entries = loader.source.files.filter(({ seq }) => seqs.includes(seq!)).sort((a, b) => b.seq! - a.seq!);
  if (entries.length > 0) await loader.load(entries, bodyFilesUpTo(loader, entries[0]));
}

export async function loadBodyRecord(loader: FileLoader, { seq, row }: RecordPosition): Promise<BodyRecord> {
  await loadBodyFiles(loader, [seq]);
  return (await BodyIndex.of(await loader.file(seq), loader.slice)).body(row);
}

/**
 * Rebuilds a body and checks it against its digest, fetching earlier files only until it has all it needs. Rejects
 * with a `WidgetError` that tells missing, too large, withheld and damaged apart.
 */
export async function rebuildBody(loader: FileLoader, position: RecordPosition): Promise<RebuiltBody> {
  const body = await loadBodyRecord(loader, position);
  const { manifest } = body;
  const { pieces } = await assembleBody(loader, bodyFilesUpTo(loader, loader.entry(position.seq)), body);
  const bytes = await joinBytes(pieces, loader.slice);
  if ((await digestOf(bytes, loader.slice)) !== manifest.sha256) throw bodyDamaged();
  return { manifest, bytes, hasCopies: (await loader.file(position.seq)).hasCopies };
}

/**
 * A body's bytes, not yet checked against its digest, and the other records that they were taken from.
 * @param files Those that it could be built from, latest first.
 */
export async function assembleBody<Entry extends Numbered>(loader: BodyFiles<Entry>, files: Entry[], body: BodyRecord) {
  const builder = new Builder(loader, files);
  await builder.append(body, body.manifest.bytes, true);
  return { pieces: builder.output, sources: builder.sources };
}

/** Collects a body's bytes from the stored files. A base is not checked by itself: the body's digest covers its bytes. */
class Builder<Entry extends Numbered> {
  readonly output: Uint8Array[] = [];
  readonly sources = new Set<BodyRecord>();
  readonly #loader: BodyFiles<Entry>;
  readonly #files: Entry[];
  #segmentsLeft = MAX_SEGMENTS;
  #batchSize = 1;

  constructor(loader: BodyFiles<Entry>, files: Entry[]) {
    this.#loader = loader;
    this.#files = files;
  }

  /** Appends the first `length` bytes of a body. With `isWhole`, the body must also end there. */
  async append(body: BodyRecord, length: number, isWhole = false): Promise<void> {
    const { slice } = this.#loader;
    let left = length;
    for (const segment of body.manifest.segments) {
      if (left === 0 && !isWhole) break;
      if (this.#segmentsLeft-- === 0) throw bodyOverLimit();
      if (slice.over) await slice.next();
      let size: number;
      if ('copy' in segment) {
        size = segment.copy.len;
        if (isWhole && size > left) throw bodyDamaged();
        await this.append(await this.#findBase(body, segment.copy), Math.min(size, left));
      } else {
        let bytes: PartBytes;
        if ('lit' in segment) bytes = utf8.encode(segment.lit);
        else bytes = 'part' in segment ? body.parts[segment.part] : await this.#findPiece(body, segment.piece);
        if (typeof bytes === 'function') throw bytes();
        size = bytes.length;
        if (isWhole && size > left) throw bodyDamaged();
        this.output.push(bytes.subarray(0, left));
      }
      left -= Math.min(size, left);
    }
    if (left > 0) throw bodyDamaged();
  }

  async #findBase(body: BodyRecord, { from, sha256, len }: Copy): Promise<BodyRecord> {
    let isContradicted = false;
    const look = (index: BodyIndex) => {
      const base = index.bodyWithId(from);
      if (!base || (base.seq === body.seq && base.row >= body.row)) return undefined;
      const { manifest } = base;
      if (manifest.sha256 === sha256 && manifest.depth + 1 === body.manifest.depth && len <= manifest.bytes)
        return base;
      isContradicted = true;
      return undefined;
    };
    const base = await this.#search(body, false, look);
    if (base instanceof WidgetError) throw isContradicted ? bodyDamaged() : base;
    this.sources.add(base);
    return base;
  }

  async #findPiece(body: BodyRecord, digest: string): Promise<PartBytes> {
    const bytes = await this.#search(body, true, async (index, seq) => {
      const piece = await index.piece(digest, this.#loader.slice);
      if (!piece || (seq === body.seq && piece.row >= body.row)) return undefined;
      this.sources.add(index.body(piece.row));
      return piece.bytes;
    });
    if (bytes instanceof WidgetError) throw bytes;
    return bytes;
  }

  /**
   * Nothing says which file holds a piece or a base. The files at hand are searched first, then ever larger batches
   * going back in time. Pieces are mostly tool definitions, so for them the session's first file comes early.
   */
  async #search<T>(
    body: BodyRecord,
    tryFirstFile: boolean,
    look: (index: BodyIndex, seq: number) => T | undefined | Promise<T | undefined>,
  ): Promise<T | WidgetError> {
    let unsearched = this.#files.filter(({ seq }) => seq! <= body.seq);
    let damage: WidgetError | undefined;
    for (;;) {
      const unloaded: Entry[] = [];
      for (const entry of unsearched) {
        const file = this.#loader.outcome(entry);
        if (!file) unloaded.push(entry);
        else if (file instanceof WidgetError) damage ??= file.code === 'file-missing' ? undefined : file;
        else {
          const index = await BodyIndex.of(file, this.#loader.slice);
          const found = await look(index, file.seq);
          if (found) return found;
          damage ??= index.failure;
        }
      }
      if (unloaded.length === 0) return damage ?? bodyIncomplete();
      const first = this.#files.at(-1)!;
      const startsWithFirst = tryFirstFile && unloaded.includes(first);
      const batch = startsWithFirst ? [first] : unloaded.slice(0, this.#batchSize);
      if (!startsWithFirst) this.#batchSize *= 2;
      await this.#loader.load(batch, this.#files);
      unsearched = unloaded;
    }
  }
}
