// SVG neither wraps nor shortens text, and a server has nothing to measure it with. So pictures use the fonts that
// share Arial's widths, and measure from a table.
import { element, escapeText, type Attributes } from './svg.js';

export const FONT_FAMILY = "Arimo, 'Liberation Sans', Arial, Helvetica, sans-serif";

export interface TextStyle {
  sizePx: number;
  color: string;
  isBold?: boolean;
}

const LETTERS_BY_WIDTH_EM: [number, string][] = [
  [0.22, "'ijl’\u2009\u202f"],
  [0.28, ' \u00a0!,./:;I[\\]ft|'],
  [0.34, '()-`r{}·“”"'],
  [0.5, 'Jcksvxyz*^'],
  [0.56, '#$0123456789?L_abdeghnopqu–€≈'],
  [0.67, '&ABEKPSVXY'],
  [0.72, 'CDHNRUw'],
  [0.78, 'GOQ'],
  [0.86, 'Mm%'],
  [1, 'W@→…'],
];
const WIDTHS_EM = new Map(LETTERS_BY_WIDTH_EM.flatMap(([em, letters]) => [...letters].map((each) => [each, em])));
const OTHER_EM = 0.61;
/** Digits and spaces are as wide in bold. */
const BOLD_EXTRA_EM = 0.05;
const SPACELESS = '\\u2e80-\\uabff\\uff00-\\uffef';
/** A letter of Chinese or Japanese with its punctuation, a word's part up to a hyphen, or a word. Spaces go with it. */
const UNBROKEN = new RegExp(`(?:[${SPACELESS}][、。）」ー]*|[a-z]+-|[^ ${SPACELESS}]+) *| +`, 'g');

function letterEm(letter: string, isBold = false): number {
  if (letter >= '\u2e80') return letter.length > 1 ? 1.25 : 1;
  const em = WIDTHS_EM.get(letter) ?? WIDTHS_EM.get(letter.normalize('NFD')[0]) ?? OTHER_EM;
  return isBold && letter >= 'A' ? em + BOLD_EXTRA_EM : em;
}

export function widthOf(text: string, { sizePx, isBold }: TextStyle): number {
  let em = 0;
  for (const letter of text) em += letterEm(letter, isBold);
  return em * sizePx;
}

function fittingStart(text: string, style: TextStyle, roomPx: number): string {
  let start = '';
  for (const letter of text) {
    roomPx -= letterEm(letter, style.isBold) * style.sizePx;
    if (roomPx < 0) break;
    start += letter;
  }
  return start;
}

/** Ends in an ellipsis if it does not fit. */
export function clip(text: string, style: TextStyle, roomPx: number): string {
  // Half a pixel of slack, for text that is given exactly its own width.
  if (widthOf(text, style) <= roomPx + 0.5) return text;
  const startPx = roomPx - widthOf('…', style);
  return startPx < 0 ? '' : `${fittingStart(text, style, startPx).trimEnd()}…`;
}

/** As `clip`. With a `split` from `splitAlikeNames`, the start gives way, so that the name can still be told apart. */
export function clipName(name: string, split: [string, string] | undefined, style: TextStyle, roomPx: number): string {
  if (!split || widthOf(name, style) <= roomPx + 0.5) return clip(name, style, roomPx);
  const start = clip(split[0], style, Math.max(roomPx - widthOf(split[1], style), roomPx / 4));
  return start + clip(split[1], style, roomPx - widthOf(start, style));
}

/** The last line is clipped if more would be needed. */
export function wrap(text: string, style: TextStyle, roomPx: number, maxLines: number): string[] {
  const lines = [];
  // A sign stays with the word that it belongs to.
  let rest = text.trim().replaceAll('≈ ', '≈\u00a0');
  while (rest && lines.length < maxLines - 1) {
    const fitting = fittingStart(rest, style, roomPx);
    let length = 0;
    for (const [word] of rest.matchAll(UNBROKEN)) {
      if (length + word.trimEnd().length > fitting.length) break;
      length += word.length;
    }
    length ||= Math.max(1, fitting.length);
    lines.push(rest.slice(0, length).trimEnd());
    rest = rest.slice(length);
  }
  return rest ? [...lines, clip(rest, style, roomPx)] : lines;
}

const styleAttributes = ({ sizePx, color, isBold }: TextStyle): Attributes => ({
  'font-size': sizePx,
  'font-weight': isBold ? 'bold' : undefined,
  fill: color,
});

/** One line, with its middle at `y`. Not every renderer knows `dominant-baseline`. */
export function drawText(text: string, x: number, y: number, style: TextStyle, anchor?: 'middle' | 'end'): string {
  const attributes = { x, y: y + 0.35 * style.sizePx, 'text-anchor': anchor, ...styleAttributes(style) };
  return text && element('text', attributes, escapeText(text));
}
