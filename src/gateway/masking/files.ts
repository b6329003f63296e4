// Stored files are rewritten as OAP rewrites those that it withholds from: rows keep their numbers, the closing line is
// worked out anew, and the naming line gains the digest of what is served.
import { asObject, parseJson } from '../../conversation/content/json-value.js';
import { decodeUtf8, NEWLINE } from '../../conversation/files/bytes.js';
import type { DataFile } from '../../conversation/files/data-file.js';
import type { FramedFile } from '../../conversation/files/framing.js';
import type { Masker } from '../../text/masking/masker.js';
import { WidgetError } from '../../widget-error.js';
import { BodyMasker } from './bodies.js';
import { sha256Of } from './digest.js';
import { holdsBodies, SessionFiles, type FetchStoredFiles } from './session-files.js';
import { maskStored } from './stored-bytes.js';

const LINE_END = Uint8Array.of(NEWLINE);
const jsonLine = (value: object) => Buffer.from(`${JSON.stringify(value)}\n`);

/** A reply of the files route. Each file goes out as soon as it is whole, and unchanged if it has no secret. */
export async function* maskFiles(
  reply: AsyncIterable<Uint8Array>,
  masker: Masker,
  fetchFiles: FetchStoredFiles,
): AsyncGenerator<Uint8Array> {
  const files = new SessionFiles(fetchFiles);
  const bodies = new BodyMasker(files, masker);
  for await (const framed of files.read(reply)) {
    const file = await files.open(framed);
    // A damaged file must not gain a valid digest. It goes out empty, which no reader takes for whole.
    if (file instanceof WidgetError) {
      yield jsonLine({ ...namingOf(framed), lines: 0, bytes: 0 });
      continue;
    }
    const rows = holdsBodies(framed) ? await bodies.maskRows(file) : await maskRows(file, masker, files);
    const isSame = rows.every((row, index) => Buffer.compare(row, file.line(index + 1)) === 0);
    yield* isSame ? asStored(framed) : rewritten(framed, [file.line(0), ...rows]);
  }
}

const namingOf = ({ namingLine }: FramedFile) => asObject(parseJson(decodeUtf8(namingLine)));

async function maskRows(file: DataFile, masker: Masker, { slice }: SessionFiles): Promise<Uint8Array[]> {
  const rows = [];
  for (let row = 1; row <= file.rows; row++) rows.push(await maskStored(file.line(row), masker, slice));
  return rows;
}

function asStored({ namingLine, bytes }: FramedFile): Uint8Array[] {
  return bytes.at(-1) === NEWLINE ? [namingLine, bytes] : [namingLine, bytes, LINE_END];
}

function rewritten(framed: FramedFile, lines: Uint8Array[]): Uint8Array[] {
  const content = Buffer.concat(lines.flatMap((line) => [line, LINE_END]));
  const bytes = Buffer.concat([content, jsonLine({ t: 'end', records: lines.length - 1, digest: sha256Of(content) })]);
  const served = { lines: lines.length + 1, bytes: bytes.length, served_digest: sha256Of(bytes), secrets_masked: true };
  return [jsonLine({ ...namingOf(framed), ...served }), bytes];
}
