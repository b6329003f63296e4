import type { TimeSlice } from '../../async/scheduler.js';
import { WidgetError } from '../../widget-error.js';
import { digestOf } from '../files/bytes.js';
import { type DataFile, type RecordPart, rawData, type StoredRecord } from '../files/data-file.js';
import { recordDamaged } from '../files/failures.js';
import { bodyDamaged } from './failures.js';
import { absenceOf, type Manifest, readManifest } from './manifest.js';

/** A part's bytes, or the failure to report if a body needs them. */
export type PartBytes = Uint8Array | (() => WidgetError);

export interface BodyRecord {
  seq: number;
  row: number;
  /** The record as stored. */
  line: Uint8Array;
  manifest: Manifest;
  parts: PartBytes[];
}

interface Piece {
  row: number;
  bytes: PartBytes;
  digest?: string;
}

const utf8 = new TextEncoder();

function fromBase64(text: string): PartBytes {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return bodyDamaged;
  }
}

function bytesOf(part: RecordPart, raw: Uint8Array | undefined): PartBytes {
  const { k, data, state, encoding } = part;
  if (data == null || state === 'truncated') return () => absenceOf({ state });
  if (k === 'data') return raw!;
  if (k !== 'unknown' || typeof data !== 'string') return bodyDamaged;
  if (!encoding) return utf8.encode(data);
  return encoding === 'base64' ? fromBase64(data) : bodyDamaged;
}

const indexes = new WeakMap<DataFile, BodyIndex>();

/** The bodies and pieces of one `provider_body` file. A record that cannot be used spoils only itself. */
export class BodyIndex {
  readonly #seq: number;
  readonly #rows: (BodyRecord | WidgetError)[] = [];
  readonly #byId = new Map<string, BodyRecord>();
  readonly #pieces: Piece[] = [];
  #piecesByDigest?: Map<string, Piece>;

  private constructor(seq: number) {
    this.#seq = seq;
  }

  static async of(file: DataFile, slice: TimeSlice): Promise<BodyIndex> {
    let index = indexes.get(file);
    if (index) return index;
    index = new BodyIndex(file.seq);
    for (let row = 1; row <= file.rows; row++) {
      let record: StoredRecord | undefined;
      try {
        record = await file.record(row, slice);
        index.#rows.push(index.#add(record, row));
      } catch (error) {
        if (!(error instanceof WidgetError)) throw error;
        index.#rows.push(error);
        if (!record) break;
      }
    }
    indexes.set(file, index);
    return index;
  }

  body(row: number): BodyRecord {
    const body = this.#rows[row - 1] ?? recordDamaged(this.#seq, row);
    if (body instanceof WidgetError) throw body;
    return body;
  }

  bodyWithId(id: string): BodyRecord | undefined {
    return this.#byId.get(id);
  }

  /** The first record that could not be read. It may be why a later body's base or piece is not found. */
  get failure(): WidgetError | undefined {
    return this.#rows.find((row) => row instanceof WidgetError);
  }

  /** The piece with this digest. The file's pieces are hashed only when one is first wanted: many bodies need none. */
  async piece(digest: string, slice: TimeSlice): Promise<Piece | undefined> {
    if (!this.#piecesByDigest) {
      const byDigest = new Map<string, Piece>();
      for (const piece of this.#pieces) {
        piece.digest ??= await digestOf(piece.bytes as Uint8Array, slice);
        if (!byDigest.has(piece.digest)) byDigest.set(piece.digest, piece);
      }
      this.#piecesByDigest = byDigest;
    }
    return this.#piecesByDigest.get(digest);
  }

  #add(record: StoredRecord, row: number): BodyRecord {
    const manifest = readManifest(record);
    const first = this.#byId.get(record.id!);
    if (first) {
      if (first.manifest.sha256 !== manifest.sha256) throw bodyDamaged();
      return first;
    }
    const raw = record.parts.length > 1 ? rawData(record) : [];
    const parts = record.parts.slice(0, -1).map((part, index) => {
      const bytes = bytesOf(part, raw[index]);
      if (part.k === 'data' && bytes instanceof Uint8Array) this.#pieces.push({ row, bytes });
      else if (part.state === 'too_large' && part.sha256) this.#pieces.push({ row, bytes, digest: part.sha256 });
      return bytes;
    });
    const body = { seq: this.#seq, row, line: record.line, manifest, parts };
    this.#byId.set(record.id!, body);
    return body;
  }
}
