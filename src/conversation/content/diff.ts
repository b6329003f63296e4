import { diffArrays } from 'diff';

/** Part of a unified diff. Each line starts with `+`, `-`, a space, or `\` for git's no-newline marker. */
export interface Hunk {
  /** Line numbers, where they are known. */
  oldStart?: number;
  newStart?: number;
  lines: string[];
}

export interface DiffRow {
  kind: 'added' | 'removed' | 'context' | 'note';
  oldLine?: number;
  newLine?: number;
  text: string;
}

/** The search for common lines is quadratic in this, and a text that changed so much reads better whole. */
const MAX_CHANGED_LINES = 400;

const linesOf = (text: string) => (text ? text.split('\n') : []);
const signed = (sign: string, lines: string[]) => lines.map((line) => sign + line);

/** All of `before` removed and all of `after` added. */
export function replacementHunk(before: string, after: string): Hunk {
  return { lines: signed('-', linesOf(before)).concat(signed('+', linesOf(after))) };
}

export function diffHunk(before: string, after: string): Hunk {
  const changes = diffArrays(linesOf(before), linesOf(after), { maxEditLength: MAX_CHANGED_LINES });
  if (!changes) return replacementHunk(before, after);
  return { lines: changes.flatMap(({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value)) };
}

/** Numbers a hunk's lines one at a time, since it can have hundreds of thousands. */
export function* eachDiffRow({ oldStart, newStart, lines }: Hunk): Generator<DiffRow> {
  let [oldCount, newCount] = [0, 0];
  const nextOld = () => (oldStart === undefined ? undefined : oldStart + oldCount++);
  const nextNew = () => (newStart === undefined ? undefined : newStart + newCount++);
  const rowOf = (line: string): DiffRow => {
    const text = line.slice(1);
    if (line[0] === '+') return { kind: 'added', newLine: nextNew(), text };
    if (line[0] === '-') return { kind: 'removed', oldLine: nextOld(), text };
    if (line[0] === '\\') return { kind: 'note', text: text.trim() };
    return { kind: 'context', oldLine: nextOld(), newLine: nextNew(), text: line[0] === ' ' ? text : line };
  };
  for (const line of lines) yield rowOf(line);
}

export const diffRows = (hunk: Hunk): DiffRow[] => [...eachDiffRow(hunk)];
