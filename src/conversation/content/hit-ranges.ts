// Search hits in a text that is not drawn as one plain run.
import { withoutCodes } from './plain-line.js';

/** String indexes, with the end exclusive. */
export type Range = readonly [start: number, end: number];

/** Finds the ranges to mark in a text as it is shown, in ascending order. */
export type Highlight = (text: string) => readonly Range[];

/**
 * Extends a highlighter to hits that markup hides. It also searches a copy of the text in which `read` has replaced each
 * match of `signs`, such as an escape by its letter, and maps those hits back to the text.
 * @param signs A global pattern.
 */
export function seeingThrough(highlight: Highlight, signs: RegExp, read: (sign: string) => string): Highlight {
  return (text) => {
    const shifts: [from: number, by: number][] = [];
    let removed = 0;
    const reading = text.replace(signs, (sign: string, index: number) => {
      const letters = read(sign);
      removed += sign.length - letters.length;
      shifts.push([index + sign.length - removed, removed]);
      return letters;
    });
    if (shifts.length === 0) return highlight(text);
    let passed = 0;
    const inText = (index: number) => {
      while (passed < shifts.length && shifts[passed][0] <= index) passed++;
      return index + (shifts[passed - 1]?.[1] ?? 0);
    };
    const found = highlight(reading).map(([start, end]): Range => [inText(start), inText(end)]);
    let reached = 0;
    return [...highlight(text), ...found]
      .sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .filter(([start, end]) => start >= reached && (reached = end) > 0);
  };
}

/** A highlighter for each piece of a text that is drawn in pieces, so that a hit may run from one into the next. */
export function highlightPieces(pieces: readonly string[], highlight: Highlight): Highlight[] {
  const shown = pieces.map(withoutCodes);
  const hits = highlight(shown.join(''));
  let [offset, first] = [0, 0];
  return shown.map((piece) => {
    const own: Range[] = [];
    while (first < hits.length && hits[first][1] <= offset) first++;
    for (let hit = first; hit < hits.length && hits[hit][0] < offset + piece.length; hit++) {
      own.push([Math.max(0, hits[hit][0] - offset), Math.min(piece.length, hits[hit][1] - offset)]);
    }
    offset += piece.length;
    // A long piece is drawn in blocks. These ranges do not fit a block, so it is searched by itself.
    return (text) => (text === piece ? own : highlight(text));
  });
}
