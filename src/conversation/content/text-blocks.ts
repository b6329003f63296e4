import { ESCAPE } from './text-spans.js';

export const BLOCK_LINES = 100;
export const BLOCK_LENGTH = 8000;
/** Putting this many blocks into the page takes a few milliseconds. */
export const BLOCKS_PER_TASK = 100;
/** Keeps the number of blocks in proportion to the size of a text made of very short lines. */
const MAX_BLOCKS_BY_LINES = 1000;
const MAX_CODE_LENGTH = 32;

function blockLength(window: string, maxLines: number): number {
  let end = 0;
  for (let lines = 0; lines < maxLines; lines++) {
    const next = window.indexOf('\n', end) + 1;
    if (next === 0) return window.length < BLOCK_LENGTH ? window.length : end || longLineBreak(window);
    end = next;
  }
  return end;
}

/** After a space if one is near, and never inside a terminal code or a surrogate pair. */
function longLineBreak(window: string): number {
  const tailStart = window.length - MAX_CODE_LENGTH;
  const tail = window.slice(tailStart);
  if (tail.includes(ESCAPE)) return tailStart + tail.lastIndexOf(ESCAPE);
  if (tail.includes(' ')) return tailStart + tail.lastIndexOf(' ') + 1;
  return /[\ud800-\udbff]$/.test(tail) ? window.length - 1 : window.length;
}

/** Cuts a text into blocks that a browser lays out quickly, at line ends where it can. Joined, they are the text. */
export function splitIntoBlocks(text: string): string[] {
  const blocks: string[] = [];
  for (let start = 0; start < text.length;) {
    const window = text.slice(start, start + BLOCK_LENGTH);
    const length = blockLength(window, blocks.length < MAX_BLOCKS_BY_LINES ? BLOCK_LINES : BLOCK_LENGTH);
    blocks.push(window.slice(0, length));
    start += length;
  }
  return blocks;
}
