/** A shorter common start is no obstacle to telling names apart. */
const MIN_SHARED_LETTERS = 8;
/** The end starts at a word, if one starts within this many letters of the difference. */
const MAX_LEAD_LETTERS = 10;

function sharedLetters(a: string, b = ''): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

/**
 * Splits the names that start like another one into that start, which may be cut short, and the end that tells them
 * apart. The other names are left out.
 */
export function splitAlikeNames(names: readonly string[]): Map<string, [start: string, end: string]> {
  const sorted = [...new Set(names)].sort();
  const splits = new Map<string, [string, string]>();
  sorted.forEach((name, index) => {
    const shared = Math.max(sharedLetters(name, sorted[index - 1]), sharedLetters(name, sorted[index + 1]));
    if (shared < MIN_SHARED_LETTERS) return;
    const word = /[\p{L}\p{M}\p{N}\p{Cs}]*$/u.exec(name.slice(0, shared))![0];
    const lead = [...word].slice(-MAX_LEAD_LETTERS).join('');
    splits.set(name, [name.slice(0, shared - lead.length), name.slice(shared - lead.length)]);
  });
  return splits;
}
