const MAX_INDENTED_DEPTH = 32;

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((member) => isDeeperThan(member, depth - 1));
}

/** A string as it is, and anything else as indented JSON. */
export function valueToText(value: unknown): string {
  if (typeof value === 'string') return value;
  try {
    // Indentation grows with the square of the depth.
    return JSON.stringify(value, null, isDeeperThan(value, MAX_INDENTED_DEPTH) ? 0 : 2) ?? '';
  } catch {
    return '[…]'; // Nested beyond the call stack.
  }
}

/** Writing this many values takes about a millisecond. */
const MAX_QUICK_VALUES = 5000;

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
