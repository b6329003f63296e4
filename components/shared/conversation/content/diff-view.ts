import { html, nothing } from 'lit';
import { type DiffRow, eachDiffRow, type Hunk } from '../../../../src/conversation/content/diff.js';
import { highlightPieces } from '../../../../src/conversation/content/hit-ranges.js';
import { withoutCodes } from '../../../../src/conversation/content/plain-line.js';
import { BLOCK_LINES } from '../../../../src/conversation/content/text-blocks.js';
import { gradually } from './gradually.js';
import { lazyBlock } from './lazy-block.js';
import { syntaxColors } from './syntax-colors.js';
import { textBlocks, type ViewOptions } from './text-view.js';

const SIGNS = { added: '+', removed: '-', context: '', note: '\\' };

/** Hunks after this many lines are laid out only near the screen. */
const EAGER_LINES = 2 * BLOCK_LINES;
const LINES_PER_TASK = 20 * BLOCK_LINES;

function rowView({ kind, oldLine, newLine, text }: DiffRow, options: ViewOptions) {
  const body = textBlocks(text, options);
  // The numbers are drawn by CSS, so that selecting and copying lines leaves them out.
  return html`<div class="diff-row diff-${kind}">
    <span class="diff-old" data-line=${oldLine ?? nothing} aria-hidden="true"></span>
    <span class="diff-new" data-line=${newLine ?? nothing} aria-hidden="true"></span>
    <span class="diff-sign">${SIGNS[kind]}</span>
    <span class="diff-code">${body}</span>
  </div>`;
}

/** An absent row is the gap between two hunks. */
function rowsView(rows: (DiffRow | undefined)[], options: ViewOptions, eagerLines = EAGER_LINES): unknown[] {
  const highlights =
    options.highlight &&
    highlightPieces(
      rows.flatMap((row) => [row?.text ?? '', '\n']),
      options.highlight,
    );
  const draw = (some: typeof rows, start: number) =>
    some.map((row, index) =>
      row ? rowView(row, { highlight: highlights?.[2 * (start + index)] }) : html`<hr class="diff-gap" />`,
    );
  const blocks: unknown[] = [draw(rows.slice(0, eagerLines), 0)];
  for (let start = eagerLines; start < rows.length; start += BLOCK_LINES) {
    const some = rows.slice(start, start + BLOCK_LINES);
    blocks.push(
      lazyBlock(some.map((row) => (row ? SIGNS[row.kind] + withoutCodes(row.text) : '')).join('\n'), () =>
        draw(some, start),
      ),
    );
  }
  return blocks;
}

export interface DiffOptions extends ViewOptions {
  /** A language's name, or a file's path. */
  language?: string;
}

function coloredRowsView(rows: (DiffRow | undefined)[], options: DiffOptions): unknown {
  const code = rows.map((row) => row?.text ?? '').join('\n');
  return syntaxColors(code, options.language, (colored) => {
    const lines = colored.split('\n');
    const withColors = lines.length === rows.length ? rows.map((row, at) => row && { ...row, text: lines[at] }) : rows;
    return rowsView(withColors, options);
  });
}

function* rowsOf(hunks: readonly Hunk[]): Generator<DiffRow | undefined, undefined> {
  for (const [index, hunk] of hunks.entries()) {
    if (index > 0) yield undefined;
    yield* eachDiffRow(hunk);
  }
}

/** A unified diff of any length. Signs carry the meaning as well as colours. */
export function diffView(hunks: readonly Hunk[], options: DiffOptions = {}) {
  const rowCount = hunks.reduce((count, { lines }) => count + lines.length + 1, -1);
  const rows = rowsOf(hunks);
  const groups: (DiffRow | undefined)[][] = [];
  const blocks = gradually(hunks[0]?.lines, Math.ceil(rowCount / LINES_PER_TASK), (group) => {
    const length = Math.min(LINES_PER_TASK, rowCount - group * LINES_PER_TASK);
    const some = (groups[group] ??= Array.from({ length }, () => rows.next().value));
    return group === 0 ? coloredRowsView(some, options) : rowsView(some, options, 0);
  });
  const has = (key: 'oldStart' | 'newStart') => hunks.some((hunk) => hunk[key] !== undefined);
  return html`<div
    class="content-diff content-code"
    dir="ltr"
    ?data-old=${has('oldStart')}
    ?data-new=${has('newStart')}
  >
    ${blocks}
  </div>`;
}
