/** A shorter common start is no obstacle to telling names apart. */
const MIN_SHARED_LETTERS = 8;
/** The end starts at a word, if one starts within this many letters of the difference. */
const MAX_LEAD_LETTERS = 10;
/** An end of about this length stays whole in a narrow column, so it keeps every difference within it. */
const END_LETTERS = 12;
/** Cutting a shorter start would gain no room. */
const MIN_START_LETTERS = 5;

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
  // The first and the last name with a given start differ where any two of those names first do.
  const sharedByStart = new Map<string, number>();
  const sharedAmong = (start: string, index: number) => {
    if (!sharedByStart.has(start)) {
      let [first, last] = [index, index];
      while (sorted[first - 1]?.startsWith(start)) first--;
      while (sorted[last + 1]?.startsWith(start)) last++;
      sharedByStart.set(start, sharedLetters(sorted[first], sorted[last]));
    }
    return sharedByStart.get(start)!;
  };
  sorted.forEach((name, index) => {
    const nearest = Math.max(sharedLetters(name, sorted[index - 1]), sharedLetters(name, sorted[index + 1]));
    if (nearest < MIN_SHARED_LETTERS) return;
    const least = Math.min(nearest, Math.max(MIN_SHARED_LETTERS, name.length - END_LETTERS));
    const shared = sharedAmong(name.slice(0, least), index);
    const word = /[\p{L}\p{M}\p{N}\p{Cs}]*$/u.exec(name.slice(0, shared))![0];
    const cut = shared - [...word].slice(-MAX_LEAD_LETTERS).join('').length;
    if (cut >= MIN_START_LETTERS) splits.set(name, [name.slice(0, cut), name.slice(cut)]);
  });
  return splits;
}
