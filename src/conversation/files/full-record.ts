// What views get from a stored file: the content at a position, or a record's line.
import type { RecordPosition } from '../model/document-types.js';
import { cleanJson, cleanText } from '../model/long-outlet.js';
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
  maskedByGateway: boolean;
}

/** @param writtenData Gives the part's `data` as it is written in the file. */
async function contentsOf(
  { outlet, slice }: FileLoader,
  part: RecordPart,
  writtenData: () => Uint8Array,
): Promise<FullContent[]> {
  const clean = (field: 'state' | 'media') => {
    const value = part[field];
    return typeof value === 'string' ? outlet.text(value, field) : undefined;
  };
  const facts = { state: clean('state'), bytes: part.bytes ?? undefined, media: clean('media') };
  const contents: FullContent[] = [];
  // The `text` of an unknown part is the reason why it is unknown.
  if (part.text != null && part.k !== 'unknown')
    contents.push({ ...facts, format: 'text', text: await cleanText(outlet, part.text, slice) });
  if (typeof part.data === 'string') {
    const format = part.k === 'media' || part.encoding === 'base64' ? 'base64' : 'text';
    contents.push({ ...facts, format, text: await cleanText(outlet, part.data, slice) });
  } else if (part.data != null) {
    contents.push({ ...facts, format: 'json', text: await cleanJson(outlet, decodeUtf8(writtenData()), slice) });
  }
  return contents.length > 0 ? contents : [{ ...facts, format: 'text' }];
}

function partsAt({ parts }: StoredRecord, { block }: RecordPosition, isResult: boolean): RecordPart[] {
  if (block !== undefined) return parts[block] ? [parts[block]] : [];
  const result = isResult && parts.find(({ k }) => k === 'result');
  if (result) return [result];
  const texts = parts.filter(({ k }) => k === 'text');
  return texts.length > 0 ? texts : parts;
}

/** @param isResult If the position names no part, give the record's result and not its texts. */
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
  const contents: FullContent[] = [];
  for (const part of parts)
    contents.push(...(await contentsOf(loader, part, () => rawData(record)[record.parts.indexOf(part)]!)));
  await loader.slice.next();
  return { contents, hasCopies: file.hasCopies, maskedByGateway: file.maskedByGateway };
}

export interface RawRecord {
  /** The record's line of JSON. */
  text: string;
  model?: string;
  /** The path of its file. */
  path: string;
  hasCopies: boolean;
  /** OAP rewrote the file to withhold something. */
  masked: boolean;
  maskedByGateway: boolean;
}

export async function loadRawRecord(loader: FileLoader, { seq, row }: RecordPosition): Promise<RawRecord> {
  const { outlet, slice } = loader;
  const file = await loader.file(seq);
  const { line, model } = await file.record(row, slice);
  await slice.next();
  const json = decodeUtf8(line);
  if (slice.over) await slice.next();
  const text = await cleanJson(outlet, json, slice);
  await slice.next();
  return {
    text,
    model: model && outlet.text(model, 'model'),
    path: loader.entry(seq).file,
    hasCopies: file.hasCopies,
    masked: file.masked,
    maskedByGateway: file.maskedByGateway,
  };
}
