// The part of `TextOutlet` for text of any length, which it masks in time slices. No first picture needs it.
import type { TimeSlice } from '../../async/scheduler.js';
import { maskBody, maskJson, maskPieces, maskText } from '../../text/masking/in-slices.js';
import type { isIdField } from './id-fields.js';
import type { TextOutlet } from './text-outlet.js';

/** A request or response, to show and to save. */
export interface CleanBody {
  text: string;
  /** The recorded bytes exactly, unless a secret was masked. */
  toBlob: () => Blob;
}

/** It keeps a byte order mark, so that a saved file does too. */
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const cleanText = async ({ masker }: TextOutlet, text: string, slice: TimeSlice): Promise<string> =>
  masker ? maskText(text, masker, slice) : text;

/** One text, in pieces. */
export const cleanPieces = async ({ masker }: TextOutlet, pieces: string[], slice: TimeSlice): Promise<string[]> =>
  masker ? maskPieces(pieces, masker, slice) : pieces;

/** Any valid JSON. All but its secrets is left exactly as it was written. */
export const cleanJson = async (
  { masker }: TextOutlet,
  json: string,
  slice: TimeSlice,
  isKept?: typeof isIdField,
): Promise<string> => (masker ? maskJson(json, masker, slice, isKept) : json);

export async function cleanBody({ masker }: TextOutlet, bytes: Uint8Array, slice: TimeSlice): Promise<CleanBody> {
  const recorded = decoder.decode(bytes);
  const text = masker ? await maskBody(recorded, masker, slice) : recorded;
  const content = text === recorded ? (bytes as BlobPart) : text;
  return { text, toBlob: () => new Blob([content]) };
}
