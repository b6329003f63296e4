// The sender passes on some of Claude Code's records as they are. These are read for the words inside.
import { type Locale, str } from '../../text/locale.js';
import { readClippedJson } from './clipped-json.js';
import { withoutTags } from './command-tags.js';
import { asList, asNumber, asObject, asString, type JsonObject } from './json-value.js';

export interface Unwrapped {
  /** The words, which can be none. A text without a wrapper is unchanged. */
  text: string;
  /** The start of a picture's base64. */
  picture?: string;
  /** After a provider's error: which retry follows, and of how many. */
  retry?: [attempt: number, limit: number];
}

/** A record of one picture reaches the preview as a JSON string. */
const BARE_PICTURE = /^"([A-Za-z\d+/]{64,})=*"?$/;
const CONTENT_BLOCKS = /^\s*(?:\[\s*\{\s*"(?:type|text|source)"|\{\s*"type"\s*:\s*"image")/;

/** The base64 in one of the two shapes of picture that tools return. */
export function pictureIn({ type, file, source }: JsonObject): string | undefined {
  return type === 'image' ? asString(asObject(file).base64 ?? asObject(source).data) : undefined;
}

/** A list of texts and pictures. Undefined if it holds anything else, which would then be hidden. */
function readBlocks(blocks: JsonObject[], isCut: boolean): Unwrapped | undefined {
  const isText = ({ type, text, ...rest }: JsonObject) =>
    type === 'text' && typeof text === 'string' && Object.keys(rest).length === 0;
  const isKnown = (block: JsonObject) => isText(block) || pictureIn(block) !== undefined;
  const isCutBlock = (block: JsonObject, index: number) =>
    isCut && index > 0 && index === blocks.length - 1 && JSON.stringify(block).length < 100;
  if (blocks.length === 0 || !blocks.every((block, index) => isKnown(block) || isCutBlock(block, index))) return;
  const texts = blocks.filter(isText).map(({ text }) => text as string);
  return { text: texts.join('\n\n'), picture: blocks.map(pictureIn).find((data) => data !== undefined) };
}

function readProviderError({ error, retryAttempt, maxRetries }: JsonObject): Unwrapped | undefined {
  const outer = asObject(error);
  const inner = asObject(outer.error);
  const message = [asObject(inner.error).message, inner.message, outer.message, asObject(outer.cause).code];
  const text = [asNumber(outer.status), message.map(asString).find(Boolean)].filter(Boolean).join(' ');
  const [attempt, limit] = [asNumber(retryAttempt), asNumber(maxRetries)];
  return text ? { text, retry: attempt && limit ? [attempt, limit] : undefined } : undefined;
}

function readRecord(kind: string, stored: string): Unwrapped | undefined {
  const json = readClippedJson(stored);
  const record = asObject(json?.value);
  if (kind === 'error.api') return readProviderError(record);
  const words = record.type === 'queued_command' ? record.prompt : record.type === 'system' && record.content;
  return typeof words === 'string'
    ? { text: withoutTags(words) }
    : readBlocks(asList(words).map(asObject), !!json?.cut);
}

/** The kinds of step whose own text can be a wrapper. What a model wrote never is. */
export const mayBeWrapped = (kind: string) => /^(?:message\.external|context\.|error\.|control\.|runtime\.)/.test(kind);

/** A step's own text, whole or cut, or a talk's label as `message.external`. */
export function unwrapText(kind: string, stored: string): Unwrapped {
  if (!mayBeWrapped(kind)) return { text: stored };
  const picture = kind === 'message.external' ? BARE_PICTURE.exec(stored)?.[1] : undefined;
  if (picture) return { text: '', picture };
  return (stored.startsWith('{') && readRecord(kind, stored)) || { text: withoutTags(stored) };
}

/** A tool's result, whole or cut. */
export function unwrapResult(stored: string): Unwrapped {
  const json = CONTENT_BLOCKS.test(stored) ? readClippedJson(stored) : undefined;
  return (json && readBlocks([json.value].flat().map(asObject), json.cut)) ?? { text: withoutTags(stored) };
}

export const retrySentence = (locale: Locale, [attempt, limit]: [number, number]) =>
  locale.msg(str`Retry ${locale.number(attempt)} of ${locale.number(limit)}`);

/** All of it as plain words, for a label or an export. */
export function inWords(locale: Locale, { text, picture, retry }: Unwrapped): string {
  const label = picture === undefined ? '' : `[${locale.msg('Picture')}]`;
  return [label, text, retry && `(${retrySentence(locale, retry)})`].filter(Boolean).join(' ');
}
