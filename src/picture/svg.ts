// SVG as a string, so that the gateway and a page write it alike. Only presentation attributes are used: sanitizers
// and content security policies drop styles.
import type { Pen } from '../plot/shapes.js';

/** In CSS pixels. */
export type Box = Record<'left' | 'top' | 'width' | 'height', number>;

export type Attributes = Record<string, string | number | undefined>;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** What XML cannot hold, and what would reorder the text around it. */
const UNFIT_LETTERS = /[\p{Cc}\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

export const escapeText = (text: string) =>
  text.replace(UNFIT_LETTERS, '\ufffd').replace(/[&<>"]/g, (letter) => ENTITIES[letter]);

const rounded = (value: number) => Math.round(value * 100) / 100;

/** `children` are markup, so text must have passed `escapeText`. */
export function element(name: string, attributes: Attributes, ...children: (string | string[])[]): string {
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${typeof value === 'number' ? rounded(value) : escapeText(value)}"`;
  }
  return children.length > 0 ? `<${tag}>${children.flat().join('')}</${name}>` : `<${tag}/>`;
}

export const rectangle = ({ left, top, width, height }: Box, attributes: Attributes) =>
  element('rect', { x: left, y: top, width, height, ...attributes });

/** Moves the origin, and scales around it. */
export const placed = (x: number, y: number, scaleX = 1, scaleY = scaleX) =>
  `matrix(${+scaleX.toFixed(4)} 0 0 ${+scaleY.toFixed(4)} ${rounded(x)} ${rounded(y)})`;

/** Writes down as path data what a canvas would draw. */
export class PathPen implements Pen {
  path = '';

  moveTo(x: number, y: number): void {
    this.path += `M${rounded(x)} ${rounded(y)}`;
  }

  lineTo(x: number, y: number): void {
    this.path += `L${rounded(x)} ${rounded(y)}`;
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.path += `M${x} ${y}h${width}v${height}h${-width}z`;
  }
}
