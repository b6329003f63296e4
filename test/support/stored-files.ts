// Writes stored files as a sender does, and serves them as the files route does.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { streamOf } from './small-documents.js';

export const utf8 = (text: string) => new TextEncoder().encode(text);
export const digest = (content: string | Uint8Array) =>
  bytesToHex(sha256(typeof content === 'string' ? utf8(content) : content));

/** A file and its entry in the document. A record given as a string is written as it is. */
export function storedFile(seq: number, kind: string, records: (object | string)[], session = 's', dialect = 'test/1') {
  const header = { h: 1, schema: 'sd/1', seq, kind, dialect, src: '.', session };
  const lines = [header, ...records]
    .map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`)
    .join('');
  const bytes = utf8(`${lines}${JSON.stringify({ t: 'end', records: records.length, digest: digest(lines) })}\n`);
  const file = `${session}/${kind}/${kind}-${seq}.sd`;
  return { bytes, entry: { file, format: 'sd', kind, seq, bytes: bytes.length, digest: digest(bytes) } };
}

/** A `provider_body` record. Each piece is the raw JSON of a data part, or a whole part as an object. */
export function bodyRecord(
  id: string,
  body: string,
  segments: object[] = [{ lit: body }],
  { pieces = [], ...more } = {},
) {
  const manifest = {
    schema: 'provider_body/1',
    role: 'request',
    sha256: digest(body),
    bytes: utf8(body).length,
    depth: 0,
  };
  const parts = pieces.map((piece) =>
    typeof piece === 'string' ? `{"data": ${piece} ,"k":"data"}` : JSON.stringify(piece),
  );
  parts.push(JSON.stringify({ k: 'data', data: { ...manifest, segments, ...more } }));
  return `{"ord":1,"id":${JSON.stringify(id)},"parts":[${parts.join(',')}]}`;
}

export function frame(naming: object, bytes: Uint8Array) {
  const padding = bytes.length > 0 && bytes.at(-1) !== 10 ? '\n' : '';
  return concatBytes(utf8(`${JSON.stringify({ ...naming, bytes: bytes.length })}\n`), bytes, utf8(padding));
}

/** The reply to a request for these files. One without `bytes` is listed but not stored. */
export function filesReply(files, seqs: number[]) {
  const found = files.filter(({ entry, bytes }) => bytes && seqs.includes(entry.seq));
  return concatBytes(...found.map(({ entry, bytes, naming }) => frame({ ...entry, ...naming }, bytes)));
}

/** A file source that notes the file numbers of each request in `requests`. */
export function sourceOf(files, sessions = ['s']) {
  const requests: number[][] = [];
  const fetchFiles = async (session: string, seqs: number[]) => {
    requests.push(seqs);
    return streamOf(filesReply(sessions.includes(session) ? files : [], seqs), [65_536]);
  };
  return { files: files.map(({ entry }) => entry), sessions, fetchFiles, requests };
}
