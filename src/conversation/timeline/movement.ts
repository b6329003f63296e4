// Where the arrow keys go. A stop is something that they can land on: a step, or a subagent's bar.
import { bisect } from '../reader/byte-store.js';
import type { TimelineRow, Rows } from './rows.js';
import { clamp } from './scale.js';
import { rowOf, timeOf, type Target } from './geometry.js';

/** The steps of a lane or the subagents of a row, in time order. */
function stopsOf(row: TimelineRow): { count: number; at: (index: number) => Target } {
  if (row.kind === 'subagents') return { count: row.strands.length, at: (index) => ({ strand: row.strands[index] }) };
  const steps = (row.kind === 'lane' && row.track?.steps) || [];
  return { count: steps.length, at: (index) => ({ step: steps[index] }) };
}

function nearestIn(rows: Rows, row: TimelineRow, atMs: number): Target {
  const { count, at } = stopsOf(row);
  const after = bisect(count - 1, (index) => timeOf(rows, at(index)) < atMs);
  const [earlier, later] = [at(Math.max(0, after - 1)), at(after)];
  return atMs - (earlier.strand?.toMs ?? timeOf(rows, earlier)) <= timeOf(rows, later) - atMs ? earlier : later;
}

/** Moves along a row by a number of stops, and no further than its ends. */
export function moveAlong(rows: Rows, from: Target, by: number): Target | undefined {
  const row = rowOf(rows, from);
  if (!row) return;
  const { count, at } = stopsOf(row);
  const strand = from.strand ?? rows.layout.strands[rows.layout.conversation.steps.stream[from.step!]];
  const index =
    row.kind === 'subagents' ? row.strands.indexOf(strand!) : 'track' in row ? row.track!.steps.indexOf(from.step!) : 0;
  return at(clamp(index + by, 0, count - 1));
}

/** Moves to the next row with anything in it, up (-1) or down (1), and there to what is nearest to `atMs`. */
export function moveAcross(rows: Rows, from: Target | undefined, by: 1 | -1, atMs: number): Target | undefined {
  const { list } = rows;
  const start = from ? list.indexOf(rowOf(rows, from)!) : -1;
  for (let index = start + by; list[index]; index += by) {
    if (stopsOf(list[index]).count > 0) return nearestIn(rows, list[index], atMs);
  }
}
