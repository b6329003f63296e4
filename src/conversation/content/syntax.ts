// Syntax colours, written as terminal codes, so that code is drawn, themed and searched like any other output.
import * as grammars from '@speed-highlight/core/languages';
import { type ShjLanguageData, type ShjToken, tokenizeWith } from '@speed-highlight/core/tokenize';

const { bash, c, css, diff, docker, go, html, ini, java, js, json, lua, make, pl, py, rs, sql, toml, ts, xml, yaml } =
  grammars;
const languages = {
  ...{ bash, c, css, diff, docker, go, html, ini, java, js, json, lua, make, pl, py, rs, sql, toml, ts, xml, yaml },
} as Record<string, ShjLanguageData>;

/** The other names of a language: in a Markdown fence, or at the end of a file's name. */
const ALIASES: Record<string, string> = {
  bash: 'sh shell zsh',
  c: 'h cc cpp hpp c++',
  css: 'scss less',
  diff: 'patch',
  docker: 'dockerfile',
  go: 'golang',
  html: 'htm vue svelte',
  java: 'kt kotlin cs csharp scala',
  js: 'javascript jsx mjs cjs',
  json: 'jsonc jsonl',
  make: 'makefile',
  pl: 'perl',
  py: 'python ipynb',
  rs: 'rust',
  ts: 'typescript tsx mts',
  xml: 'svg',
  yaml: 'yml',
};

/** Red and green are left to diffs, where they have a meaning. */
const CODES: Partial<Record<ShjToken, number>> = {
  cmnt: 2,
  deleted: 31,
  insert: 32,
  class: 33,
  type: 33,
  bool: 34,
  func: 34,
  num: 34,
  section: 34,
  var: 34,
  kwd: 35,
  str: 36,
};

/** Some grammars take quadratic time on a long line, such as one of minified code. */
const MAX_LINE_LENGTH = 1000;
/** The number that `Read` puts before each line. */
const LINE_NUMBER = /^ *\d+(?:→|\t)/;

function languageOf(hint: string): string | undefined {
  const name = hint
    .toLowerCase()
    .split(/[./\\]/)
    .at(-1)!;
  if (Object.hasOwn(languages, name)) return name;
  return Object.keys(ALIASES).find((language) => ALIASES[language].split(' ').includes(name));
}

const inColor = (text: string, code?: number) => (code ? text.replace(/[^\n]+/g, `\x1b[${code}m$&\x1b[0m`) : text);

/**
 * The same text with colour codes, none of which runs past the end of a line.
 * @param hint A language's name or a file's path. For one that is not known, the text is unchanged.
 */
export function colorCode(code: string, hint: string): string {
  const language = languageOf(hint);
  const lines = code.split('\n');
  if (!language || lines.some(({ length }) => length > MAX_LINE_LENGTH)) return code;
  const isNumbered = LINE_NUMBER.test(code);
  const numbers = lines.map((line) => (isNumbered && LINE_NUMBER.exec(line)?.[0]) || '');
  const source = lines.map((line, index) => line.slice(numbers[index].length)).join('\n');
  let [plain, colored] = ['', ''];
  const onToken = (text: string, token?: ShjToken) => {
    plain += text;
    colored += inColor(text, token && CODES[token]);
  };
  tokenizeWith(source, language, onToken, { languages });
  // Colours must never cost a letter, whatever a grammar makes of broken code.
  if (plain !== source) return code;
  return colored
    .split('\n')
    .map((line, index) => inColor(numbers[index], CODES.cmnt) + line)
    .join('\n');
}
