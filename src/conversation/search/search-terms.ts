// Whether one text or id holds a search.
import { type Range, seeingThrough } from '../content/hit-ranges.js';
import { JSON_ESCAPES, readEscape, unescapeJson } from '../content/json-escapes.js';
import { OVERWRITES, withoutCodes } from '../content/plain-line.js';
import type { shownTexts } from '../content/shown-text.js';
import type { TextFormat } from '../content/text-format.js';
import { hidesInput } from '../content/tools.js';

/** Works out what the transcript shows of a stored text. */
export type ShowText = typeof shownTexts;

/** Accents match whether they are composed or not. */
export const formsOf = (text: string) => [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])];

const escapePattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

export function patternOf(search: string, flags = 'iu'): RegExp {
  const sources = formsOf(search).map((form) => escapePattern(form).replace(/\s+/g, '\\s+'));
  return new RegExp(sources.join('|'), flags);
}

/** Where `search` occurs in a text that is shown. JSON is shown with its escapes, which match what they stand for. */
export function highlightRanges(text: string, search: string | null | undefined): readonly Range[] {
  if (!search?.trim()) return [];
  const pattern = patternOf(search.trim(), 'giu');
  const find = (within: string) =>
    [...within.matchAll(pattern)].map(({ index, 0: hit }): Range => [index, index + hit.length]);
  return seeingThrough(find, JSON_ESCAPES, readEscape)(text);
}

/** White space, and the signs that drawing adds or takes away. */
const SIGN = /[\s\0!"#&()*+,:;<=>[\\\]`{|}~-]/.source;
/** Words that Markdown may hide: a link's address, a fence's language, an item's number or tick. */
const MARKDOWN_WORDS = /\]\((?:[^()\n]|\([^()\n]*\))*\)?|(?:```|~~~).*|^[ \t>*+-]*(?:\d+[.)] +)+|\[[xX]\]/gm;
/** The keys of a tool's input that are not shown, because their values are drawn as a diff. */
const DIFF_KEYS = /"(?:old_string|new_string|content|edits)"\s*:/g;
/** Signs that may be stored and not shown. */
const MARKDOWN_SYNTAX = /[!#&()*+:;<=>[\\\]`|~-]/;
const JSON_SYNTAX = /[",:[\\\]{}]/;
const OUTLINE_LETTERS = 32;

/** A loose pattern: the first letters of a search, with any signs between them. What fails it cannot match. */
function outlineOf(search: string): RegExp {
  const lettersOf = (form: string) => [...form.replace(new RegExp(SIGN, 'g'), '')].slice(0, OUTLINE_LETTERS);
  const sources = formsOf(search).map((form) => lettersOf(form).map(escapePattern).join(`${SIGN}*`));
  return new RegExp(sources.join('|'), 'iu');
}

/** Output that writes over itself, inside a JSON string. */
const ESCAPED_OVERWRITES = /\\(?:r(?!\\n)|b|u0008|u001b\[\d*[A-GK])/i;

const mayBeJson = (text: string) => /^\s*[{["]/.test(text);

/**
 * Tests whether a stored text holds a search once it is shown. Working out what is shown is slow, so it is done only
 * when a look at the words that are sure to be shown leaves a doubt.
 */
export function textMatcher(search: string, show: ShowText) {
  const [pattern, outline] = [patternOf(search), outlineOf(search)];
  const holds = (shown: string) => pattern.test(shown) || (mayBeJson(shown) && pattern.test(unescapeJson(shown)));
  return (stored: string, format: TextFormat, toolName?: string): boolean => {
    const isRewritten = format !== 'prose' && format !== 'markdown' && OVERWRITES.test(stored);
    if (isRewritten) return show(stored, format, toolName).some(holds);
    const text = withoutCodes(stored);
    if (format === 'prose' || (format !== 'markdown' && !mayBeJson(text))) return pattern.test(text);
    const sure =
      format === 'markdown'
        ? text.replace(MARKDOWN_WORDS, '\0')
        : withoutCodes(unescapeJson(text.replace(DIFF_KEYS, '\0')));
    const syntax = format === 'markdown' ? MARKDOWN_SYNTAX : JSON_SYNTAX;
    const mayHide = format === 'input' ? hidesInput(toolName) : format === 'output' && ESCAPED_OVERWRITES.test(text);
    if (!mayHide && !syntax.test(search) && pattern.test(sure)) return true;
    const mayHold = outline.test(sure) || outline.test(text);
    return mayHold && show(stored, format, toolName).some(holds);
  };
}

/** True for `3f9a2c`. False for words, and for the short parts of a prefix that many ids share, such as `toolu_01`. */
const isRandomRun = (run: string) => /\d/.test(run) && run.length >= (/\D/.test(run) ? 6 : 8);

/** Ids are hidden and full of words such as `tool`, so one matches only whole, or by a part that tells it apart. */
export function idMatcher(search: string): (id: string) => boolean {
  const wanted = search.toLowerCase();
  if (wanted.split(/[^a-z\d]+/).some(isRandomRun)) return (id) => id.toLowerCase().includes(wanted);
  const mayBeOwnName = wanted.length >= 4 && /\d/.test(wanted) && /[a-z]/.test(wanted);
  return (id) => id.toLowerCase() === wanted || (mayBeOwnName && id.toLowerCase().endsWith(`/${wanted}`));
}
