// A request or response is stored as segments, and a secret can be split between two of them, even across files. So
// each body is rebuilt, checked against its digest and masked whole. If that changes it, it gets a new recipe.
import { asObject, parseJson } from '../../conversation/content/json-value.js';
import { decodeUtf8 } from '../../conversation/files/bytes.js';
import type { DataFile } from '../../conversation/files/data-file.js';
import { storedFault } from '../../conversation/files/failures.js';
import { BodyIndex, type BodyRecord } from '../../conversation/prompts/body-index.js';
import { bodyDamaged } from '../../conversation/prompts/failures.js';
import { MAX_COPY_DEPTH, type Segment } from '../../conversation/prompts/manifest.js';
import { assembleBody } from '../../conversation/prompts/rebuild.js';
import type { Masker } from '../../text/masking/masker.js';
import { WidgetError } from '../../widget-error.js';
import { sha256Of } from './digest.js';
import type { SessionFiles } from './session-files.js';
import { maskStored } from './stored-bytes.js';

/** A body that has been given a new recipe. The next one in its file can copy its start. */
interface Rewritten {
  id: string;
  bytes: Buffer;
  sha256: string;
  depth: number;
}

/** A file can interleave the requests of several agents with their responses. */
const MAX_BASES = 16;
const MIN_COPY_BYTES = 256;
const COMPARED_BYTES = 256;

/** How a part with no content says why, for `absenceOf` to read. */
const STATES: Record<string, string> = {
  'body-withheld': 'omitted',
  'body-too-large': 'too_large',
  'body-missing': 'missing',
};

const toLine = (value: object) => Buffer.from(JSON.stringify(value));

/** About how many bytes two bodies begin with in common. It ends between two characters. */
function sharedLength(first: Buffer, second: Buffer): number {
  const limit = Math.min(first.length, second.length) - COMPARED_BYTES;
  let length = 0;
  while (
    length <= limit &&
    first.compare(second, length, length + COMPARED_BYTES, length, length + COMPARED_BYTES) === 0
  )
    length += COMPARED_BYTES;
  while (length > 0 && (second[length] & 0xc0) === 0x80) length--;
  return length;
}

export class BodyMasker {
  readonly #files: SessionFiles;
  readonly #masker: Masker;
  readonly #staysAsStored = new Map<BodyRecord, boolean>();

  constructor(files: SessionFiles, masker: Masker) {
    this.#files = files;
    this.#masker = masker;
  }

  /** The records of a file of bodies, as they may be served. */
  async maskRows(file: DataFile): Promise<Uint8Array[]> {
    const index = await BodyIndex.of(file, this.#files.slice);
    const bases: Rewritten[] = [];
    const rows = [];
    for (let row = 1; row <= file.rows; row++) {
      const line = file.line(row);
      const maskRow = async () => {
        const body = index.body(row);
        const { bytes, stays } = await this.#mask(body);
        // A record that repeats an earlier one is read as that one, so its own content has not been looked at.
        return stays && body.row === row ? line : this.#rewrite(line, bytes, bases, !stays);
      };
      rows.push(await maskRow().catch((error: unknown) => this.#withoutContent(line, storedFault(error))));
    }
    return rows;
  }

  /** A record stays as it is stored only if it has no secret, and all that it is built from stays too. */
  async #mask(body: BodyRecord): Promise<{ bytes: Buffer; stays: boolean }> {
    const { pieces, sources } = await assembleBody(this.#files, this.#files.upTo(body.seq), body);
    const stored = Buffer.concat(pieces);
    if (sha256Of(stored) !== body.manifest.sha256) throw bodyDamaged();
    const masked = await maskStored(stored, this.#masker, this.#files.slice);
    let stays = masked === stored && (await maskStored(body.line, this.#masker, this.#files.slice)) === body.line;
    for (const source of sources) stays &&= await this.#stays(source);
    this.#staysAsStored.set(body, stays);
    return { bytes: Buffer.from(masked.buffer, masked.byteOffset, masked.length), stays };
  }

  async #stays(body: BodyRecord): Promise<boolean> {
    if (!this.#staysAsStored.has(body) && (await this.#mask(body).catch(storedFault)) instanceof WidgetError)
      this.#staysAsStored.set(body, false);
    return this.#staysAsStored.get(body)!;
  }

  /** A record's fields but its parts, masked. Its id stays, since other records name it. */
  #envelope(record: Record<string, unknown>): object {
    return { ...this.#maskFields({ ...record, parts: undefined }), id: record.id };
  }

  #maskFields(fields: object): object {
    return JSON.parse(this.#masker.json(JSON.stringify(fields))) as object;
  }

  #rewrite(line: Uint8Array, bytes: Buffer, bases: Rewritten[], isNew: boolean): Buffer {
    const record = asObject(parseJson(decodeUtf8(line)));
    const stored = asObject((record.parts as { data: unknown }[]).at(-1)!.data);
    // Bytes that are not UTF-8 cannot be written as text.
    bytes = Buffer.from(decodeUtf8(bytes));
    const [base, len] = bases
      .map((base) => [base, sharedLength(base.bytes, bytes)] as const)
      .filter(([, len]) => len >= MIN_COPY_BYTES)
      .sort((a, b) => b[1] - a[1])[0] ?? [undefined, 0];
    const segments: Segment[] = [{ lit: decodeUtf8(bytes.subarray(len)) }];
    if (base) segments.unshift({ copy: { from: base.id, sha256: base.sha256, len } });
    const [sha256, depth] = [sha256Of(bytes), base ? base.depth + 1 : 0];
    if (isNew && depth < MAX_COPY_DEPTH && !bases.some(({ id }) => id === record.id)) {
      bases.unshift({ id: record.id as string, bytes, sha256, depth });
      bases.splice(MAX_BASES);
    }
    const manifest = {
      ...this.#maskFields({ ...stored, segments: undefined }),
      schema: stored.schema,
      sha256,
      bytes: bytes.length,
      depth,
      segments,
      secrets_masked: sha256 !== stored.sha256 || undefined,
    };
    return toLine({ ...this.#envelope(record), parts: [{ k: 'data', data: manifest, state: 'available' }] });
  }

  /** What cannot be rebuilt cannot be looked at whole, so none of it is served. No reader could have opened it. */
  #withoutContent(line: Uint8Array, { code }: WidgetError): Buffer {
    const record = asObject(parseJson(decodeUtf8(line)));
    return toLine({ ...this.#envelope(record), parts: [{ k: 'data', state: STATES[code] ?? 'damaged' }] });
  }
}
