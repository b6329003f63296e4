/** Text as a filter compares it: case, spacing and full-width forms make no difference. */
export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** A keyword or name without case, spaces, `_` and `-`, so that "Cache read" equals "cacheRead". */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
