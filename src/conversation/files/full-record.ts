import { asString } from '../content/json-value.js';
import type { RecordPosition } from '../model/document-types.js';
import { decodeUtf8 } from './bytes.js';
import { type RecordPart, rawData, type StoredRecord } from './data-file.js';
import { recordDamaged } from './failures.js';
import type { FileLoader } from './file-loader.js';

/** One whole piece of a record's content. Without `text`, `state` says why it was not stored. */
export interface FullContent {
  format: 'text' | 'json' | 'base64';
  text?: string;
  state?: string;
  /** Size of the original. */
  bytes?: number;
  /** MIME type. */
  media?: string;
}

export interface FullRecord {
  /** What the position points at. A result can have both a text and JSON. */
  contents: FullContent[];
  hasCopies: boolean;
}

function contentsOf(part: RecordPart, raw: () => Uint8Array): FullContent[] {
  const facts = { state: part.state ?? undefined, bytes: part.bytes ?? undefined, media: part.media ?? undefined };
  const contents: FullContent[] = [];
  // The `text` of an unknown part is the reason why it is unknown.
  if (part.text != null && part.k !== 'unknown') contents.push({ ...facts, format: 'text', text: part.text });
  const data = asString(part.data);
  if (data !== undefined) {
    contents.push({
      ...facts,
      format: part.k === 'media' || part.encoding === 'base64' ? 'base64' : 'text',
      text: data,
    });
  } else if (part.data != null) contents.push({ ...facts, format: 'json', text: decodeUtf8(raw()) });
  return contents.length > 0 ? contents : [{ ...facts, format: 'text' }];
}

function partsAt({ parts }: StoredRecord, { block }: RecordPosition, isResult: boolean): RecordPart[] {
  if (block !== undefined) return parts[block] ? [parts[block]] : [];
  const result = isResult && parts.find(({ k }) => k === 'result');
  if (result) return [result];
  const texts = parts.filter(({ k }) => k === 'text');
  return texts.length > 0 ? texts : parts;
}

/** @param isResult The position is that of a call's result, which decides what a position with no part stands for. */
export async function loadFullRecord(
  loader: FileLoader,
  position: RecordPosition,
  isResult = false,
): Promise<FullRecord> {
  const file = await loader.file(position.seq);
  const record = await file.record(position.row, loader.slice);
  const parts = partsAt(record, position, isResult);
  if (parts.length === 0 && position.block !== undefined) throw recordDamaged(position.seq, position.row);
  await loader.slice.next();
  const contents = parts.flatMap((part) => contentsOf(part, () => rawData(record)[record.parts.indexOf(part)]!));
  return { contents, hasCopies: file.hasCopies };
}
