// The box around every picture: its heading, range, notes and the time it was made.
import type { Reader } from '../metrics/notes.js';
import { str } from '../text/locale.js';
import { OPACITY, type Colors } from './colors.js';
import { element, escapeText, rectangle, type Box } from './svg.js';
import { clip, drawText, FONT_FAMILY, widthOf, wrap, type TextStyle } from './text.js';

export const MIN_WIDTH_PX = 200;
export const FONT_PX = 13;
export const SMALL_FONT_PX = 12;
export const INSET_PX = 12;
export const LINE_PX = 17;
const HEADING_LINE_PX = 20;
const TOP_PX = 10;
const BOTTOM_PX = 7;
const GAP_PX = 8;
/** The row with the time. */
const MADE_PX = LINE_PX + 2;
/** In a picture of a given height, the notes take at most this part of it. */
const NOTES_SHARE = 0.22;
const MAX_LINES = 10;
const SEPARATOR = ' · ';
/** Where the subheading is cut, its first name keeps this part of a line, so that the range has room. */
const NAME_SHARE = 0.4;

/** What a picture is drawn on, and for whom. */
export interface Sheet extends Reader {
  widthPx: number;
  /** Without it, the picture is as high as its content wants, and at least `minHeightPx`. */
  heightPx?: number;
  minHeightPx?: number;
  colors: Colors;
  heading: string;
  /** No border and no heading. */
  frameless?: boolean;
  /** When its numbers were read. */
  madeMs: number;
}

export interface Body {
  wantedHeightPx: number;
  /** The notes, and then the subheading, give way to leave it this. */
  leastHeightPx: number;
  /** The box is as wide as the picture. */
  draw(box: Box): string;
}

export interface Notes {
  /** Goes first, in bold. */
  change?: string;
  text: string;
  hasFailures?: boolean;
}

export interface FrameParts {
  subheading?: string;
  body: Body;
  notes?: Notes;
}

/** Markup that is drawn from `top` downwards. */
interface Block {
  heightPx: number;
  draw(top: number): string[];
}

export const mutedStyle = ({ colors }: Sheet): TextStyle => ({ sizePx: SMALL_FONT_PX, color: colors.muted });

export const drawRule = ({ colors }: Sheet, { left, top, width }: Omit<Box, 'height'>, opacity = OPACITY.grid) =>
  rectangle({ left, top: Math.round(top), width, height: 1 }, { fill: colors.text, opacity });

/** Stands for the rows or series that found no room. */
export const describeMore = ({ locale }: Sheet, count: number) => locale.msg(str`and ${locale.number(count)} more`);

/** Breaks between its parts if that takes no more lines, since a date that is split is hard to read. */
function wrapSubheading(subheading: string, style: TextStyle, roomPx: number, maxLines: number): string[] {
  const [first, ...others] = subheading.split(SEPARATOR);
  const plain = wrap(subheading, style, roomPx, Infinity);
  if (plain.length > maxLines) {
    // The list of agents starts with its range, which holds a time or an offset.
    const name = /\d\d:\d\d/.test(first) ? first : clip(first, style, roomPx * NAME_SHARE);
    return wrap([name, ...others].join(SEPARATOR), style, roomPx, maxLines);
  }
  const lines = [first];
  for (const part of others) {
    const joined = lines.at(-1) + SEPARATOR + part;
    if (widthOf(joined, style) <= roomPx) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines.length <= plain.length && lines.every((line) => widthOf(line, style) <= roomPx) ? lines : plain;
}

const linesIn = (heightPx: number) => Math.min(MAX_LINES, Math.floor(heightPx / LINE_PX));

function layOutHeader(sheet: Sheet, subheading: string, maxHeightPx: number): Block {
  const roomPx = sheet.widthPx - 2 * INSET_PX;
  const [bold, muted] = [{ sizePx: 14, color: sheet.colors.text, isBold: true }, mutedStyle(sheet)];
  const heading = sheet.frameless ? '' : clip(sheet.heading, bold, roomPx);
  const indentPx = heading ? widthOf(heading, bold) + GAP_PX : 0;
  const isBeside = indentPx + widthOf(subheading, muted) <= roomPx;
  const headingPx = heading || isBeside ? HEADING_LINE_PX : 0;
  const lines = isBeside
    ? []
    : wrapSubheading(subheading, muted, roomPx, Math.max(1, linesIn(maxHeightPx - headingPx - 4)));
  return {
    heightPx: headingPx + lines.length * LINE_PX + 4,
    draw: (top) => [
      drawText(heading, INSET_PX, top + headingPx / 2, bold),
      isBeside ? drawText(subheading, INSET_PX + indentPx, top + headingPx / 2 + 0.7, muted) : '',
      ...lines.map((line, index) => drawText(line, INSET_PX, top + headingPx + (index + 0.5) * LINE_PX, muted)),
    ],
  };
}

function describeMade({ locale, zone, madeMs }: Sheet): string {
  const date = { year: 'numeric', month: 'short', day: 'numeric' } as const;
  const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23', timeZoneName: 'short' } as const;
  return locale.msg(str`As of ${locale.dateFormat(zone, { ...date, ...clock }).format(madeMs)}`);
}

function layOutFooter(sheet: Sheet, { change = '', text, hasFailures }: Notes, maxHeightPx: number): Block {
  const { widthPx, heightPx = Infinity, colors } = sheet;
  const roomPx = widthPx - 2 * INSET_PX;
  const style = { ...mutedStyle(sheet), ...(hasFailures && { color: colors.danger }) };
  const [bold, madeStyle] = [
    { ...style, isBold: true },
    { ...mutedStyle(sheet), sizePx: 10 },
  ];
  const made = clip(describeMade(sheet), madeStyle, roomPx);
  const maxLines = linesIn(Math.min(heightPx * NOTES_SHARE, maxHeightPx - MADE_PX));
  const lead = change && `${change} · `;
  const leadPx = widthOf(lead, bold);
  const lines = wrap(
    text && maxLines > 0 ? lead + text : '',
    style,
    roomPx - (leadPx - widthOf(lead, style)),
    maxLines,
  );
  const lastPx = widthOf(lines.at(-1) ?? '', style);
  const rows = Math.max(1, lines.length + Number(lastPx + 2 * GAP_PX + widthOf(made, madeStyle) > roomPx));
  const drawLine = (line: string, y: number, isFirst: boolean) =>
    isFirst && lead
      ? drawText(lead.trim(), INSET_PX, y, bold) + drawText(line.slice(lead.length), INSET_PX + leadPx, y, style)
      : drawText(line, INSET_PX, y, style);
  return {
    heightPx: rows * LINE_PX + 2,
    draw: (top) => [
      ...lines.map((line, index) => drawLine(line, top + 2 + (index + 0.5) * LINE_PX, index === 0)),
      drawText(made, widthPx - INSET_PX, top + 2.7 + (rows - 0.5) * LINE_PX, madeStyle, 'end'),
    ],
  };
}

/** The whole SVG document. */
export function drawFrame(sheet: Sheet, { subheading = '', body, notes = { text: '' } }: FrameParts): string {
  const { widthPx: width, colors, frameless, locale, minHeightPx = 0 } = sheet;
  const sparePx = (sheet.heightPx ?? Infinity) - TOP_PX - body.leastHeightPx - BOTTOM_PX;
  const header = layOutHeader(sheet, subheading, sparePx - MADE_PX);
  const footer = layOutFooter(sheet, notes, sparePx - header.heightPx);
  const [abovePx, belowPx] = [TOP_PX + header.heightPx, footer.heightPx + BOTTOM_PX];
  const height = sheet.heightPx ?? Math.max(minHeightPx, Math.ceil(abovePx + body.wantedHeightPx + belowPx));
  const border = { rx: 6, stroke: colors.text, 'stroke-opacity': OPACITY.border };
  const background = frameless
    ? rectangle({ left: 0, top: 0, width, height }, { fill: colors.surface })
    : rectangle({ left: 0, top: 0, width, height }, { rx: 6, fill: colors.surface }) +
      rectangle({ left: 0.5, top: 0.5, width: width - 1, height: height - 1 }, { fill: 'none', ...border });
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      'xml:lang': locale.tag,
      'font-family': FONT_FAMILY,
    },
    element('title', {}, escapeText(sheet.heading)),
    background,
    element('g', { class: 'header' }, header.draw(TOP_PX)),
    body.draw({ left: 0, top: abovePx, width, height: Math.max(0, height - abovePx - belowPx) }),
    element('g', { class: 'notes' }, footer.draw(height - belowPx)),
  );
}
