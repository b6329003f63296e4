// A request or response is stored as a recipe, its manifest, because each repeats most of the one before. The recipe's
// segments are literal text, parts of the same record, pieces stored earlier, and copies of the start of an earlier
// body, which is called its base.
import { WidgetError } from '../../widget-error.js';
import type { RecordPosition, StoredFile } from '../model/document-types.js';
import { digestOf, joinBytes } from '../files/bytes.js';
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
  const builder = new Builder(loader, loader.entry(position.seq));
  await builder.append(body, manifest.bytes, true);
  const bytes = await joinBytes(builder.output, loader.slice);
  if ((await digestOf(bytes, loader.slice)) !== manifest.sha256) throw bodyDamaged();
  return { manifest, bytes, hasCopies: (await loader.file(position.seq)).hasCopies };
}

/** Collects a body's bytes from the stored files. A base is not checked by itself: the body's digest covers its bytes. */
class Builder {
  readonly output: Uint8Array[] = [];
  readonly #loader: FileLoader;
  readonly #files: StoredFile[];
  #segmentsLeft = MAX_SEGMENTS;
  #batchSize = 1;

  constructor(loader: FileLoader, own: StoredFile) {
    this.#loader = loader;
    this.#files = bodyFilesUpTo(loader, own);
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
    return base;
  }

  async #findPiece(body: BodyRecord, digest: string): Promise<PartBytes> {
    const bytes = await this.#search(body, true, async (index, seq) => {
      const piece = await index.piece(digest, this.#loader.slice);
      return piece && (seq < body.seq || piece.row < body.row) ? piece.bytes : undefined;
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
      const unloaded: StoredFile[] = [];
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
