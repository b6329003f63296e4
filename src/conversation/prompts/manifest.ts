import { asList, asObject, asString, type JsonObject } from '../content/json-value.js';
import type { RecordPart, StoredRecord } from '../files/data-file.js';
import { bodyDamaged, bodyIncomplete, bodyOverLimit, bodyTooLarge, bodyWithheld } from './failures.js';

export interface Copy {
  from: string;
  sha256: string;
  len: number;
}

export type Segment = { lit: string } | { part: number } | { piece: string } | { copy: Copy };

/** The recipe for one request or response. */
export interface Manifest {
  role?: string;
  sha256: string;
  bytes: number;
  depth: number;
  segments: Segment[];
  model?: string;
  /** OAP masked the system prompt or the tool definitions. */
  masked: boolean;
  /** The gateway checked the body against its digest, and masked secrets in it. `sha256` is that of the masked body. */
  maskedByGateway: boolean;
}

export const MAX_BODY_BYTES = 256 * 2 ** 20;
export const MAX_COPY_DEPTH = 32;

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

function isSegment(segment: JsonObject, pieceCount: number): boolean {
  const { lit, part, piece, copy } = segment;
  if ([lit, part, piece, copy].filter((value) => value != null).length !== 1) return false;
  if (part != null) return isCount(part) && part < pieceCount;
  if (copy == null) return typeof (lit ?? piece) === 'string';
  const { from, sha256, len } = asObject(copy);
  return typeof from === 'string' && typeof sha256 === 'string' && isCount(len);
}

/** Why a part has no bytes. */
export function absenceOf({ state }: RecordPart) {
  if (state === 'omitted') return bodyWithheld();
  // Only the gateway writes this state.
  if (state === 'missing') return bodyIncomplete();
  return state === 'too_large' || state === 'truncated' ? bodyTooLarge() : bodyDamaged();
}

/** Throws a `WidgetError` if the record is not a usable body. */
export function readManifest({ id, parts }: StoredRecord): Manifest {
  const last = parts.at(-1) ?? {};
  if (last.data == null) throw absenceOf(last);
  const { schema, role, sha256, bytes, depth, model, withheld, segments } = asObject(last.data);
  if (!id || last.k !== 'data' || schema !== 'provider_body/1' || typeof sha256 !== 'string') throw bodyDamaged();
  if (!isCount(bytes) || !isCount(depth)) throw bodyDamaged();
  if (bytes > MAX_BODY_BYTES || depth > MAX_COPY_DEPTH) throw bodyOverLimit();
  const recipe = asList(segments).map(asObject);
  if (!recipe.every((segment) => isSegment(segment, parts.length - 1))) throw bodyDamaged();
  if (recipe.some(({ copy }) => copy) !== depth > 0) throw bodyDamaged();
  return {
    role: asString(role),
    sha256,
    bytes,
    depth,
    segments: recipe.map(({ lit, part, piece, copy }) =>
      lit != null ? { lit } : part != null ? { part } : piece != null ? { piece } : { copy },
    ) as Segment[],
    model: asString(model),
    masked: Array.isArray(withheld) ? withheld.length > 0 : Boolean(withheld),
    maskedByGateway: asObject(last.data).secrets_masked === true,
  };
}
