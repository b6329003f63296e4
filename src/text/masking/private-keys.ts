// Private keys in PEM and PGP armour. The first line stays. The last may be missing, so the key is followed line by line.
import { endsAt, matchAt, type Span } from './plain-view.js';

const FIRST_LINE = /BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?(?: ?-{4,5})?/g;
/** What can lie between two lines: line numbers, a diff's signs, the quotes of source code, or a file's name from grep. */
const GAP = String.raw`(?:[^A-Za-z]{0,32}?|\s{1,2}[\w./-]{1,120}[:-])`;
const HEADER = new RegExp(`${GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\\n]{0,120}`, 'y');
const FULL_LINE = new RegExp(`${GAP}[A-Za-z\\d+/]{24}[A-Za-z\\d+/=]*`, 'y');
const LAST_LINES =
  /(?:[^A-Za-z]{0,32}[A-Za-z][A-Za-z\d+/=]{0,24}(?![A-Za-z])){0,2}?[^A-Za-z]{0,48}END [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?(?: ?-{4,5})?/y;
const SHORT_LINE = /[^A-Za-z]{0,32}[A-Za-z\d+/]{1,24}={0,2}/y;

/** Where the lines of a key that start at `start` end. */
function keyEnd(text: string, start: number): number {
  let end = start;
  for (let header; (header = matchAt(HEADER, text, end));) end += header.length;
  const bodyStart = end;
  for (let line; (line = matchAt(FULL_LINE, text, end));) end += line.length;
  const hasBody = end > bodyStart;
  const lastLines = matchAt(LAST_LINES, text, end);
  if (lastLines) return hasBody || /^\s+[A-Za-z\d+/=]{8}/.test(lastLines) ? end + lastLines.length : start;
  const short = matchAt(SHORT_LINE, text, end);
  if (short && (endsAt(text, end + short.length) || (hasBody && /^\s+[^\s=]+=+$/.test(short))))
    return end + short.length;
  return hasBody ? end : start;
}

export function findPrivateKeys(text: string, found: Span[]): void {
  FIRST_LINE.lastIndex = 0;
  while (FIRST_LINE.test(text)) {
    const start = FIRST_LINE.lastIndex;
    FIRST_LINE.lastIndex = keyEnd(text, start);
    if (FIRST_LINE.lastIndex > start) found.push([start, FIRST_LINE.lastIndex]);
  }
}

/** A diff is a list of lines, so a key in it is spread over many strings. This one begins such a key. */
export const opensPrivateKey = (line: string) =>
  /BEGIN [A-Z\d ]{0,24}PRIVATE KEY[A-Z -]{0,12}(?:\\+[rn]){0,2}$/.test(line.slice(-80));

/** One more line of a key that is open: a diff's sign and the indent, then what there is to hide, if anything. */
export const KEY_LINE =
  /^([-+ ]?[ ]{0,32})(?:((?:[A-Za-z\d+/=]|\\\/){1,4096})|[A-Z][\w-]{1,12}: .{0,120})?(?:\\[rn]){0,2}$/;
