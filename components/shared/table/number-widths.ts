/** A cell's padding, and a pixel on each side for rounding. */
const CELL_PADDING_PX = 18;

let ruler: OffscreenCanvasRenderingContext2D | null | undefined;

/** The width that a cell needs to show the widest of these texts. Measuring on a canvas forces no layout. */
export function widestCellPx(texts: string[], font: string): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext('2d');
  const context = ruler;
  if (!context) return 0;
  context.font = font;
  // In a table, all digits are equally wide.
  const shapes = new Set(texts.map((text) => text.trim().replace(/\s+/g, ' ').replace(/\d/g, '0')));
  return Math.max(0, ...[...shapes].map((shape) => context.measureText(shape).width + CELL_PADDING_PX));
}
