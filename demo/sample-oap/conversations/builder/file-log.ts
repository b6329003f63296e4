import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { namingOf, type ServedFile } from '../stored.js';
import type { Position, ViewFile } from '../wire.js';
import { Random } from './random.js';
import { byteLength, iso, utf8 } from './text.js';

export const WITHHELD = ['system_prompt', 'tool_schemas'];
const FILE_BYTES = 2 * 1024 * 1024;
const ENVELOPE_BYTES = 600;

export interface Part {
  k: string;
  state: string;
  bytes: number;
  text?: string;
  data?: unknown;
  [field: string]: unknown;
}

export interface SdRecord {
  flags?: string[];
  parts: Part[];
  /** What is served in its place when the operator withholds material. */
  masked?: SdRecord;
  [field: string]: unknown;
}

export interface DataFile {
  seq: number;
  round: number;
  kind: 'transcript' | 'agent_meta' | 'changes' | 'execution' | 'provider_body';
  stream: string | null;
  rows: number;
  estimatedBytes: number;
  fromMs: number;
  throughMs: number;
  expired: boolean;
  /** A function stands for a record that is costly to make. They are called once, in `seq` and row order. */
  records: (SdRecord | (() => SdRecord))[];
}

export const textPart = (text: string, k = 'text'): Part => ({ k, text, state: 'available', bytes: byteLength(text) });

export const dataPart = (data: unknown): Part => ({
  k: 'data',
  data,
  state: 'available',
  bytes: byteLength(JSON.stringify(data)),
});

function mask(record: SdRecord): SdRecord {
  if (!record.flags?.some((flag) => WITHHELD.includes(flag))) return record.masked ?? record;
  return { ...record, parts: record.parts.map(({ k, bytes }) => ({ k, state: 'omitted', bytes })) };
}

/** A session's data files. It hands out positions at once, and leaves writing and hashing until `seal`. */
export class FileLog {
  readonly files: DataFile[] = [];
  round = 1;
  /** Files opened while this is set are past retention by the time anyone reads the conversation. */
  expiring = false;
  readonly #open = new Map<string, DataFile>();

  constructor(
    private readonly session: string,
    private readonly dialect: string,
    private readonly keepsRecords: boolean,
  ) {}

  add(
    kind: DataFile['kind'],
    stream: string | null,
    atMs: number,
    record: DataFile['records'][0],
    bytes = 0,
  ): Position {
    const key = `${kind}/${stream}`;
    const size = bytes + ENVELOPE_BYTES;
    let file = this.#open.get(key);
    if (!file || file.estimatedBytes + size > FILE_BYTES) {
      const place = { seq: this.files.length + 1, round: this.round, kind, stream, expired: this.expiring };
      file = { ...place, rows: 0, estimatedBytes: 0, fromMs: atMs, throughMs: atMs, records: [] };
      this.files.push(file);
      this.#open.set(key, file);
    }
    if (this.keepsRecords) file.records.push(record);
    file.estimatedBytes += size;
    file.fromMs = Math.min(file.fromMs, atMs);
    file.throughMs = Math.max(file.throughMs, atMs);
    return { seq: file.seq, row: ++file.rows };
  }

  endRound(): void {
    if (this.#open.size > 0) this.round++;
    this.#open.clear();
  }

  /** Writes every file that has not expired. Without records there is only an entry, with a made-up digest. */
  seal(withholds: boolean): { entry: ViewFile; served?: ServedFile }[] {
    const sealed = this.files.map((file) => {
      const entry = this.#entry(file);
      if (!this.keepsRecords) return { entry };
      const records = file.records.map((record) => (typeof record === 'function' ? record() : record));
      const stored = this.#write(file, records);
      Object.assign(entry, { bytes: stored.bytes.length, digest: stored.digest });
      const masked = withholds ? records.map(mask) : records;
      if (masked.every((record, row) => record === records[row])) {
        return { entry, served: { naming: namingOf(entry, stored.bytes), bytes: stored.bytes } };
      }
      const { bytes, digest } = this.#write(file, masked);
      const naming = { ...namingOf(entry, bytes), withheld: WITHHELD, served_digest: digest };
      return { entry, served: { naming, bytes } };
    });
    return sealed.filter((_, index) => !this.files[index].expired);
  }

  #entry({ seq, kind, stream, rows, estimatedBytes, fromMs, throughMs }: DataFile): ViewFile {
    const folder = stream === null ? kind : `streams/${stream}`;
    const stamp = iso(throughMs).replace(/[-:]/g, '').replace('Z', '000000Z');
    const timed = kind !== 'agent_meta' && kind !== 'provider_body';
    return {
      file: `${this.session}/${folder}/${kind.replace('agent_', '')}-${stamp}-${String(seq).padStart(6, '0')}.sd`,
      format: 'sd',
      kind,
      seq,
      round: null,
      stream,
      run: null,
      lines: rows + 2,
      bytes: estimatedBytes,
      digest: new Random(`${this.session}/${seq}`).hex(64),
      from_time: timed ? fromMs : null,
      through_time: timed ? throughMs : null,
    };
  }

  #write({ seq, kind, stream, throughMs }: DataFile, records: SdRecord[]) {
    const { session, dialect } = this;
    const source = { adapter: 'sample/1', dialect, src: stream ? `${session}/${stream}.jsonl` : '.' };
    const header = { h: 1, schema: 'sd/1', seq, at: iso(throughMs), kind, ...source, session };
    const lines = [JSON.stringify({ ...header, stream: stream ?? undefined })];
    // These four describe the agent's own log, which does not exist here.
    const random = new Random(`${session}/${seq}`);
    let off = 0;
    for (const record of records) {
      const bytes = record.parts.reduce((sum, part) => sum + part.bytes, 240);
      lines.push(JSON.stringify({ ord: lines.length, off, sha: random.hex(12), bytes, ...record, masked: undefined }));
      off += bytes + 1;
    }
    const body = utf8(`${lines.join('\n')}\n`);
    const hash = sha256.create().update(body);
    const end = { t: 'end', records: records.length, digest: bytesToHex(hash.clone().digest()) };
    const closing = utf8(`${JSON.stringify(end)}\n`);
    return { bytes: concatBytes(body, closing), digest: bytesToHex(hash.update(closing).digest()) };
  }
}
