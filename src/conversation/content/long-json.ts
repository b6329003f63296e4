import { TimeSlice } from '../../async/scheduler.js';
import { isObject, valueToText } from './json-value.js';

/** Writing this many values takes about a millisecond. */
const MAX_QUICK_VALUES = 5000;
/** Deep enough for the lines of a change record's diffs. */
const MAX_SLICED_DEPTH = 6;

/** Whether `valueToText` is quick for a value. It stops counting once it knows. */
export function isSmall(value: unknown): boolean {
  const waiting = [value];
  for (const next of waiting) {
    if (typeof next !== 'object' || next === null) continue;
    const members: unknown[] = Array.isArray(next) ? next : Object.values(next);
    if (waiting.length + members.length > MAX_QUICK_VALUES) return false;
    waiting.push(...members);
  }
  return true;
}

async function write(value: unknown, depth: number, slice: TimeSlice): Promise<string> {
  if (slice.over) await slice.next();
  const indent = `\n${'  '.repeat(depth)}`;
  if (typeof value !== 'object') return JSON.stringify(value);
  if (depth > MAX_SLICED_DEPTH || isSmall(value)) return valueToText(value).replaceAll('\n', indent);
  let members = '';
  for (const [key, member] of isObject(value) ? Object.entries(value) : (value as unknown[]).entries()) {
    const name = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
    members += `${members && ','}${indent}  ${name}${await write(member, depth + 1, slice)}`;
  }
  return isObject(value) ? `{${members}${indent}}` : `[${members}${indent}]`;
}

/** `valueToText` of parsed JSON of any size, a few milliseconds at a time. */
export const valueToTextInSlices = (value: object): Promise<string> => write(value, 0, new TimeSlice());
