/* eslint-disable no-control-regex -- Terminal codes are control characters. */
import { excerpt } from '../../widget-error.js';

export const LINE_LENGTH = 200;

/** The terminal codes that the anser library does not remove: titles and links, character sets, and a code that the preview cut. */
export const OTHER_CODES = /\x1b(?:\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[()][\dA-Z]|[=>78]|\[?[\d;?]*$)/g;
/** What moves a terminal's cursor back over its output. */
export const OVERWRITES = /\r(?!\n)|\x08|\x1b\[\d*[A-G]|\x1b\[[12]K/;
const COLOR_AND_CURSOR_CODES = /\x1b\[[0-?]*[ -/]*[@-~]/g;

/** A text without terminal codes. It does not use anser, so that views without colours need not load that. */
export const withoutCodes = (text: string): string =>
  text.includes('\x1b') ? text.replace(OTHER_CODES, '').replace(COLOR_AND_CURSOR_CODES, '') : text;

/** A text for a label: on one line, and without terminal codes. */
export const plainLine = (text: string): string => withoutCodes(text).replace(/\s+/g, ' ').trim();

/** The start of any text, as a label. */
export const oneLine = (text: string): string => excerpt(plainLine(text.slice(0, 4 * LINE_LENGTH)), LINE_LENGTH);
