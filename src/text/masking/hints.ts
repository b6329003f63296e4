// Rules out the text that cannot hold a secret, which is nearly all of it. A table of the hints' first three characters
// is several times faster than one regular expression of them all.
import { KEY_PREFIXES } from './key-formats.js';
import { NAME_ENDINGS } from './secret-names.js';

const escaped = (literal: string) => literal.replace(/[.[\\]/g, '\\$&');

/** Literal starts, and a pattern for what must follow them. Case does not matter. */
const HINTS: [starts: string[], rest: string][] = [
  // A slash may be escaped, so a prefix is a hint only up to its first.
  [[...KEY_PREFIXES.map((prefix) => prefix.split('/')[0]), 'eyJ', 'PRIVATE KEY'], ''],
  // In prose a name is followed by a word, on its line or the next. So is a flag, but it has a dash.
  [NAME_ENDINGS, String.raw`(?![\w.;/()-])(?:(?! [^\s:=?]| {2,8}\w|\\{1,8}n(?!value)\w)|(?<=-[\w.-]{1,64}))`],
  [['password ', 'sshpass ', 'bearer ', 'curl ', 'mysql', 'mariadb', 'docker login', 'identified by'], ''],
  [['://', ':\\/', ':\\\\'], String.raw`[\\/]{0,16}[^\s:/"]{0,100}[:@]`],
  // A colour code or an escaped character can hide any other hint. `<`, `>` and `&` are often escaped, and hide none.
  [['\\u00'], '(?!3[ce]|26)[1-7]'],
  [['\\033', '\\x1b', '\\e['], ''],
];
export const HINT_STARTS = HINTS.flatMap(([starts]) => starts);
export const HINT = new RegExp(
  HINTS.map(([starts, rest]) => `(?:${starts.map(escaped).join('|')})${rest}`).join('|'),
  'iy',
);

const ESCAPE = 0x1b;
/** The last three characters, five bits of each, which leaves out their case. */
const withCharacter = (last: number, code: number) => ((last << 5) | (code & 31)) & 0x7fff;

const MAY_START_HINT = new Uint8Array(0x8000);
for (const start of HINT_STARTS)
  MAY_START_HINT[[0, 1, 2].reduce((last, index) => withCharacter(last, start.charCodeAt(index)), 0)] = 1;

/** Where the next sign of a secret is, in plain text or in JSON of any depth. Infinity if there is none before `to`. */
export function nextHint(text: string, from: number, to = text.length): number {
  for (let index = from, last = 0; index < to; index++) {
    const code = text.charCodeAt(index);
    if (code === ESCAPE) return index;
    last = withCharacter(last, code);
    if (MAY_START_HINT[last] === 0 || index < from + 2) continue;
    HINT.lastIndex = index - 2;
    if (HINT.test(text)) return index - 2;
  }
  return Infinity;
}
