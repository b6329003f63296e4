import { WidgetError } from '../../widget-error.js';
import { cutOff } from '../reader/errors.js';

type Bytes = ReadableStream<Uint8Array>;

const GZIP_MARK = '31,139';
const ENCODINGS_BY_MARK: Record<string, string | undefined> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
const OPENING_BYTES = 4096;
const GZIP_PIECE_BYTES = 65_536;
/** The first record of one of Claude Code's own logs. No `asz.view` document starts with either key. */
const CLAUDE_CODE_LOG = /^\s*\{\s*"(parentUuid"|type".*"(sessionId|leafUuid|messageId)")/;

/** The first bytes of a stream, at least two if it has them, and a stream that still holds everything. */
async function peek(bytes: Bytes): Promise<[opening: Uint8Array, all: Bytes]> {
  const reader = bytes.getReader();
  let first: Uint8Array = new Uint8Array();
  while (first.length < 2) {
    const { value } = await reader.read().catch((error: unknown) => {
      throw error instanceof WidgetError ? error : cutOff();
    });
    if (!value) break;
    first = first.length > 0 ? Uint8Array.from([...first, ...value]) : value;
  }
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start: (stream) => stream.enqueue(first),
    pull: (stream) => reader.read().then(({ value }) => (value ? stream.enqueue(value) : stream.close())),
    cancel: () => reader.cancel(),
  };
  return [first.slice(0, OPENING_BYTES), new ReadableStream(source, { highWaterMark: 0 })];
}

/** Each chunk is inflated in one go, and a chunk can be a whole file. */
const inPieces = () =>
  new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      for (let at = 0; at < chunk.length; at += GZIP_PIECE_BYTES)
        stream.enqueue(chunk.subarray(at, at + GZIP_PIECE_BYTES));
    },
  });

/** A saved file as UTF-8. It may be gzipped, and in UTF-16 with a byte order mark, as PowerShell's `>` writes it. */
export async function savedBytes(file: Bytes): Promise<Bytes> {
  const markOf = (opening: Uint8Array) => opening.subarray(0, 2).join();
  let [opening, bytes] = await peek(file);
  // The DOM's types say that these streams take any buffer, which `pipeThrough` then holds against them.
  const through = <Chunk>(transform: GenericTransformStream) => bytes.pipeThrough<Chunk>(transform);
  if (markOf(opening) === GZIP_MARK)
    [opening, bytes] = await peek(through<BufferSource>(inPieces()).pipeThrough(new DecompressionStream('gzip')));
  const encoding = ENCODINGS_BY_MARK[markOf(opening)];
  if (CLAUDE_CODE_LOG.test(new TextDecoder(encoding).decode(opening))) {
    await bytes.cancel();
    throw new WidgetError('claude-code-log', ({ msg }) =>
      msg(
        'This is Claude Code’s own log. Convert it with asz, SkyWalking’s Sessionizer: run “asz collect -once”, find the ID with “asz sources”, run “asz conversation -json ID > view.json”, and open view.json.',
      ),
    );
  }
  return encoding
    ? through<string>(new TextDecoderStream(encoding, { fatal: true })).pipeThrough(new TextEncoderStream())
    : bytes;
}
