import { CUT_MARK, depthChange, tokenizeJson } from './json-tokens.js';

const MAX_INDENTS = 32;

/** Older senders wrote `<` as `\u003c`. */
const unescaped = (token: string) => (token.includes('\\u') ? JSON.stringify(JSON.parse(token)) : token);

/**
 * JSON, whole or cut, indented. Unlike parsing and writing it again, this keeps every number and key as written.
 * @param show Gives what stands between the quotes of a string that has escapes. Without it, they stay.
 */
export function indentJson(text: string, show?: (value: string, indent: string) => string): string | undefined {
  const json = tokenizeJson(text);
  if (!json) return undefined;
  let [indented, depth, previous] = ['', 0, ''];
  const indent = () => '  '.repeat(Math.min(depth, MAX_INDENTS));
  const written = (token: string) =>
    show && token.includes('\\') ? `"${show(JSON.parse(token) as string, indent())}"` : unescaped(token);
  const cutEnd = () => (json.openString && written(`${json.openString}"`).slice(0, -1)) + CUT_MARK;
  for (const token of [...json.tokens, ...(json.cut ? [CUT_MARK] : [])]) {
    const [follows, closes] = [depthChange(previous) > 0 || previous === ',', depthChange(token) < 0];
    if (closes) depth--;
    if (follows !== closes) indented += `\n${indent()}`;
    else if (previous === ':') indented += ' ';
    if (depthChange(token) > 0) depth++;
    indented += token === CUT_MARK ? cutEnd() : written(token);
    previous = token;
  }
  return indented;
}
