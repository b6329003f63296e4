import { dataPart, type Part, type SdRecord, WITHHELD } from './file-log.js';
import { byteLength, digestOf } from './text.js';

const PIECE_LENGTH = 1024;
const MAX_DEPTH = 32;
/** A private-use character, which holds a piece's place while a body is cut. */
const HOLE = '\ue000';

interface Stored {
  id: string;
  text: string;
  sha256: string;
  depth: number;
}

export interface BodyLinks {
  role: 'request' | 'response';
  model: string;
  call?: string;
  request?: string;
  previous_request?: string;
}

/** The body as JSON, in stretches. Tool definitions and long strings are pieces, which are stored only once. */
function cut(body: object): { text: string; piece?: unknown }[] {
  const pieces: unknown[] = [];
  const holed = JSON.stringify(body, (_, value: unknown) => {
    const isPiece =
      typeof value === 'string'
        ? value.length >= PIECE_LENGTH
        : typeof value === 'object' && value !== null && 'input_schema' in value;
    if (isPiece) pieces.push(value);
    return isPiece ? HOLE : value;
  });
  return holed
    .split(`"${HOLE}"`)
    .flatMap((text, index) =>
      index < pieces.length ? [{ text }, { text: JSON.stringify(pieces[index]), piece: pieces[index] }] : [{ text }],
    );
}

/** The length of the common start, ending after a comma so that no character is split. */
function sharedLength(text: string, other: string): number {
  let length = 0;
  while (length < text.length && text.charCodeAt(length) === other.charCodeAt(length)) length++;
  return length === 0 ? 0 : text.lastIndexOf(',', length - 1) + 1;
}

function recordOf({ id, text, sha256, depth }: Stored, links: object, segments: object[], parts: Part[]): SdRecord {
  const bytes = byteLength(text);
  const manifest = { schema: 'provider_body/1', ...links, sha256, bytes, depth, segments };
  return { ord: 1, off: 0, sha: sha256.slice(0, 12), bytes, id, parts: [...parts, dataPart(manifest)] };
}

/** Turns a session's provider bodies into records that store only what is new. Call it in storage order. */
export class BodyStore {
  readonly #pieces = new Set<string>();
  readonly #lastRequests = new Map<string, Stored>();

  record(id: string, stream: string, links: BodyLinks, body: object, masked?: object): SdRecord {
    const isRequest = links.role === 'request';
    const stretches = cut(body);
    const text = stretches.map((stretch) => stretch.text).join('');
    const last = isRequest ? this.#lastRequests.get(stream) : undefined;
    let shared = last && last.depth < MAX_DEPTH ? sharedLength(text, last.text) : 0;
    const segments: object[] = [];
    const parts: Part[] = [];
    const added: string[] = [];
    let start = 0;
    for (const { text, piece } of stretches) {
      const end = start + text.length;
      if (end > shared && piece === undefined) segments.push({ lit: text.slice(Math.max(0, shared - start)) });
      else if (end > shared) {
        shared = Math.min(shared, start);
        const digest = digestOf(text);
        // A response is stored whole, not as a difference, so that masking a request never changes it.
        if (isRequest && this.#pieces.has(digest)) segments.push({ piece: digest });
        else {
          segments.push({ part: parts.push(dataPart(piece)) - 1 });
          added.push(digest);
        }
      }
      start = end;
    }
    for (const digest of added) this.#pieces.add(digest);

    const base = shared > 0 ? last : undefined;
    if (base)
      segments.unshift({ copy: { from: base.id, sha256: base.sha256, len: byteLength(text.slice(0, shared)) } });
    const stored = { id, text, sha256: digestOf(text), depth: base ? base.depth + 1 : 0 };
    if (isRequest) this.#lastRequests.set(stream, stored);
    const record = recordOf(stored, links, segments, parts);
    if (masked) {
      const lit = JSON.stringify(masked);
      const whole = { id, text: lit, sha256: digestOf(lit), depth: 0 };
      record.masked = recordOf(whole, { ...links, withheld: WITHHELD }, [{ lit }], []);
    }
    return record;
  }
}
