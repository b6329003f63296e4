// Pictures are shown only if their own first bytes say that they are raster images. An SVG is a document, and is not.
import { asList, asObject, asString, parseJson } from './json-value.js';
import { pictureIn } from './wrappers.js';

const BASE64_STARTS = { png: 'iVBORw0KGgo', jpeg: '/9j/', gif: 'R0lGOD', webp: 'UklGR' };

/** `png`, `jpeg`, `gif` or `webp`, or undefined for anything else. */
export const rasterType = (base64: string): string | undefined =>
  Object.entries(BASE64_STARTS).find(([, start]) => base64.startsWith(start))?.[0];

export function pictureUrl(base64: string): string | undefined {
  const type = rasterType(base64);
  return type && `data:image/${type};base64,${base64}`;
}

function picturesInPart(part: unknown): string[] {
  const { k, data, text } = asObject(part);
  if (k === 'media') return typeof data === 'string' ? [data] : [];
  const inBlocks = (blocks: unknown) => [blocks].flat().flatMap((block) => pictureIn(asObject(block)) ?? []);
  // A result can have the same picture both in its text and in its data.
  const places = [parseJson(asString(text) ?? ''), data, asObject(data).prompt];
  return places.map(inBlocks).find(({ length }) => length > 0) ?? [];
}

/** The base64 of each picture in a stored record's line, or in one of its parts. */
export function picturesInRecord(line: string, block?: number): string[] {
  const parts = asList(asObject(parseJson(line)).parts);
  return (block === undefined ? parts : [parts[block]]).flatMap(picturesInPart);
}
