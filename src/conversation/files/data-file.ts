import type { TimeSlice } from '../../async/scheduler.js';
import { asObject, isObject, type JsonObject, parseJson } from '../content/json-value.js';
import { isDeeperThan } from '../content/json-text.js';
import { decodeUtf8, Digest, NEWLINE } from './bytes.js';
import { fileDamaged, recordDamaged } from './failures.js';
import type { FramedFile } from './framing.js';
import { rawItems, rawMember } from './raw-json.js';

/** One piece of a record's content. Null is the same as absent. */
export interface RecordPart {
  k?: string | null;
  state?: string | null;
  bytes?: number | null;
  text?: string | null;
  data?: unknown;
  name?: string | null;
  media?: string | null;
  encoding?: string | null;
  sha256?: string | null;
}

export interface StoredRecord {
  /** The line as stored, without its newline. */
  line: Uint8Array;
  id?: string;
  model?: string;
  /** As stored, unchecked. */
  usage?: unknown;
  parts: RecordPart[];
}

const MAX_DEPTH = 256;
const RECORD_STRINGS = ['sha', 'id', 'parent', 'call', 'run', 'tool', 'child', 'label', 'from', 'time', 'model'];
const PART_STRINGS = ['k', 'state', 'text', 'id', 'name', 'of', 'media', 'encoding', 'sha256'];

const hasType = (object: JsonObject, type: string, keys: string[]) =>
  keys.every((key) => object[key] == null || typeof object[key] === type);

const isPart = (part: unknown) =>
  isObject(part) && hasType(part, 'string', PART_STRINGS) && hasType(part, 'number', ['bytes']);

async function parseRecord(line: Uint8Array, slice: TimeSlice): Promise<StoredRecord | undefined> {
  const json = decodeUtf8(line);
  // A line can have 15 MB.
  if (slice.over) await slice.next();
  const fields = parseJson(json);
  if (!isObject(fields) || isDeeperThan(fields, MAX_DEPTH)) return undefined;
  if (!hasType(fields, 'string', RECORD_STRINGS) || !hasType(fields, 'number', ['ord', 'off', 'bytes']))
    return undefined;
  const parts = fields.parts ?? [];
  if (!Array.isArray(parts) || !parts.every(isPart)) return undefined;
  const { id, model } = fields as { id?: string | null; model?: string | null };
  return { line, id: id ?? undefined, model: model ?? undefined, usage: fields.usage, parts: parts as RecordPart[] };
}

/** Each part's `data` exactly as it is written in the line. */
export function rawData({ line, parts }: StoredRecord): (Uint8Array | undefined)[] {
  if (parts.length === 0) return [];
  return rawItems(rawMember(line, 'parts')!).map((part) => rawMember(part, 'data'));
}

async function splitLines(bytes: Uint8Array, slice: TimeSlice): Promise<number[]> {
  const starts = [0];
  for (let at = bytes.indexOf(NEWLINE); at >= 0 && at + 1 < bytes.length; at = bytes.indexOf(NEWLINE, at + 1)) {
    starts.push(at + 1);
    if (slice.over) await slice.next();
  }
  return starts;
}

/** A stored `.sd` file whose digests have been checked. */
export class DataFile {
  readonly seq: number;
  readonly bytes: Uint8Array;
  /** Other files were stored under the same number, and OAP served the first. */
  readonly hasCopies: boolean;
  /** OAP rewrote it to withhold something. */
  readonly masked: boolean;
  /** The gateway checked it against its digest, and rewrote it to mask secrets. */
  readonly maskedByGateway: boolean;
  /** The format of the agent's own log, such as `claude-code/1`. */
  dialect: unknown;
  readonly #lineStarts: number[];
  #readableRows = 0;

  private constructor({ naming, bytes }: FramedFile, lineStarts: number[]) {
    this.seq = naming.seq;
    this.bytes = bytes;
    this.hasCopies = (naming.copies ?? 1) > 1;
    this.masked = naming.withholds ?? false;
    this.maskedByGateway = naming.maskedByGateway ?? false;
    this.#lineStarts = lineStarts;
  }

  /** @param listedDigest The digest that the conversation's document gives for this file. */
  static async open(framed: FramedFile, listedDigest: string, slice: TimeSlice): Promise<DataFile> {
    const { naming, bytes } = framed;
    const lineStarts = await splitLines(bytes, slice);
    const file = new DataFile(framed, lineStarts);
    const [header, closing] = [0, lineStarts.length - 1].map((row) => asObject(parseJson(decodeUtf8(file.line(row)))));
    const closingStart = lineStarts.at(-1);
    const digest = await new Digest().add(bytes.subarray(0, closingStart), slice);
    const isClosed = closing.t === 'end' && closing.records === file.rows && closing.digest === digest.hex;
    await digest.add(bytes.subarray(closingStart), slice);
    const isListed = naming.digest === listedDigest && digest.hex === (naming.servedDigest ?? naming.digest);
    const hasHeader =
      header.h === 1 && header.schema === 'sd/1' && ['kind', 'session', 'src', 'dialect'].every((key) => header[key]);
    if (!isClosed || !isListed || !hasHeader) throw fileDamaged(naming.seq);
    file.dialect = header.dialect;
    return file;
  }

  get rows(): number {
    return this.#lineStarts.length - 2;
  }

  /** The record in a row, from 1. A line that cannot be read ends the records, so earlier rows are checked once. */
  async record(row: number, slice: TimeSlice): Promise<StoredRecord> {
    if (!Number.isInteger(row) || row < 1 || row > this.rows) throw recordDamaged(this.seq, row);
    for (let next = Math.min(row, this.#readableRows + 1); ; next++) {
      if (slice.over) await slice.next();
      const record = await parseRecord(this.line(next), slice);
      if (!record) throw recordDamaged(this.seq, next);
      this.#readableRows = Math.max(this.#readableRows, next);
      if (next === row) return record;
    }
  }

  /** A line as it is stored, without its newline. The header is row 0. */
  line(row: number): Uint8Array {
    const line = this.bytes.subarray(this.#lineStarts[row], this.#lineStarts[row + 1]);
    return line.at(-1) === NEWLINE ? line.subarray(0, -1) : line;
  }
}
