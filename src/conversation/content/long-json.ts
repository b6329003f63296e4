import { TimeSlice } from '../../async/scheduler.js';
import { isObject } from './json-value.js';
import { isSmall, valueToText } from './json-text.js';

/** Deep enough for the lines of a change record's diffs. */
const MAX_SLICED_DEPTH = 6;

/** `valueToText` of parsed JSON of any size, in pieces, a few milliseconds at a time. */
export async function valueInPieces(root: object): Promise<string[]> {
  const slice = new TimeSlice();
  const pieces: string[] = [];

  async function write(before: string, value: unknown, depth: number): Promise<void> {
    if (slice.over) await slice.next();
    const indent = `\n${'  '.repeat(depth)}`;
    if (depth > MAX_SLICED_DEPTH || isSmall(value)) {
      const json = typeof value === 'string' ? JSON.stringify(value) : valueToText(value);
      return void pieces.push(before + json.replaceAll('\n', indent));
    }
    let sign = before + (isObject(value) ? '{' : '[');
    for (const [key, member] of isObject(value) ? Object.entries(value) : (value as unknown[]).entries()) {
      await write(`${sign}${indent}  ${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}`, member, depth + 1);
      sign = ',';
    }
    pieces.push(indent + (isObject(value) ? '}' : ']'));
  }

  await write('', root, 0);
  return pieces;
}
