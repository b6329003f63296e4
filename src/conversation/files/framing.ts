import { formatBytes } from '../../text/format.js';
import { str } from '../../text/locale.js';
import type { TimeSlice } from '../../async/scheduler.js';
import { WidgetError } from '../../widget-error.js';
import { asNumber, asObject, asString, parseJson } from '../content/json-value.js';
import { decodeUtf8, joinBytes, NEWLINE } from './bytes.js';
import { downloadCut, notFilesReply } from './failures.js';

/** The line that comes before each file in the reply. */
export interface Naming {
  seq: number;
  bytes: number;
  /** Of the stored file. */
  digest: string;
  /** Of the bytes as served, when OAP or the gateway rewrote them. */
  servedDigest?: string;
  /** OAP rewrote the file to withhold something. */
  withholds?: boolean;
  /** The gateway checked the file against its digest, and rewrote it to mask secrets. */
  maskedByGateway?: boolean;
  /** How many different files were stored under this number, when there are several. */
  copies?: number;
}

export interface FramedFile {
  naming: Naming;
  /** As it came, with its newline. */
  namingLine: Uint8Array;
  bytes: Uint8Array;
}

const MAX_NAMING_BYTES = 65_536;
/** OAP stores at most 15 MiB a file by default, but a file with masked prompts is served expanded. */
export const MAX_FILE_BYTES = 512_000_000;

function parseNaming(line: Uint8Array): Naming {
  const { seq, bytes, digest, served_digest, copies, withheld, secrets_masked } = asObject(parseJson(decodeUtf8(line)));
  const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;
  if (!isCount(seq) || !isCount(bytes) || typeof digest !== 'string') throw notFilesReply();
  if (bytes > MAX_FILE_BYTES) {
    throw new WidgetError('file-too-large', (locale) =>
      locale.msg(str`File ${seq} is larger than the limit of ${formatBytes(locale, MAX_FILE_BYTES)}.`),
    );
  }
  const [servedDigest, maskedByGateway] = [asString(served_digest), secrets_masked === true];
  const withholds = maskedByGateway ? withheld != null : servedDigest !== undefined;
  return { seq, bytes, digest, servedDigest, withholds, maskedByGateway, copies: asNumber(copies) };
}

/**
 * The files in a reply of the files route, each as soon as it is whole. Ends normally only if the reply did.
 * @param onBytes Called with the size of each piece of a file that arrives.
 */
export async function* readFramedFiles(
  stream: ReadableStream<Uint8Array>,
  slice: TimeSlice,
  onBytes?: (count: number) => void,
): AsyncGenerator<FramedFile> {
  const reader = stream.getReader();
  let unread: Uint8Array = new Uint8Array();

  async function hasMore(): Promise<boolean> {
    while (unread.length === 0) {
      if (slice.over) await slice.next();
      const { done, value } = await reader.read().catch((error: unknown) => {
        throw error instanceof WidgetError ? error : downloadCut();
      });
      if (done) return false;
      unread = value;
    }
    return true;
  }

  function take(maxBytes: number): Uint8Array {
    const taken = unread.subarray(0, maxBytes);
    unread = unread.subarray(taken.length);
    return taken;
  }

  async function readNamingLine(): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    for (let length = 0; pieces.at(-1)?.at(-1) !== NEWLINE; length += pieces.at(-1)!.length) {
      if (!(await hasMore())) throw downloadCut();
      if (length > MAX_NAMING_BYTES || (length === 0 && unread[0] !== '{'.charCodeAt(0))) throw notFilesReply();
      pieces.push(take(unread.indexOf(NEWLINE) + 1 || unread.length));
    }
    return joinBytes(pieces, slice);
  }

  async function readBytes(count: number): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    for (let left = count; left > 0; left -= pieces.at(-1)!.length) {
      if (!(await hasMore())) throw downloadCut();
      pieces.push(take(left));
      onBytes?.(pieces.at(-1)!.length);
    }
    return joinBytes(pieces, slice);
  }

  try {
    while (await hasMore()) {
      const namingLine = await readNamingLine();
      const naming = parseNaming(namingLine);
      const bytes = await readBytes(naming.bytes);
      if (bytes.length > 0 && bytes.at(-1) !== NEWLINE) {
        if (!(await hasMore())) throw downloadCut();
        take(1);
      }
      yield { naming, namingLine, bytes };
    }
  } finally {
    reader.cancel().catch(() => {}); // It rejects if the stream has already failed.
  }
}
