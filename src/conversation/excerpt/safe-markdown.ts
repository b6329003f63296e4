// Writes a conversation's text as Markdown that another site can show. Nothing in the text can become HTML, load a
// picture, mention a person or break out of its block there.
import type { MarkedToken, Token, Tokens } from 'marked';
import { withoutCodes } from '../content/plain-line.js';
import { ownText, readMarkdown, webUrl } from '../transcript/markdown.js';

export const escapeHtml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Text that shows as it is written. A final `!` would turn a link after it into a picture. */
export function escapeText(text: string): string {
  return text
    .replace(/[\\`*[\]|~]|!$|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&')
    .replace(/&(?=#?\w+;)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replace(/^([ \t]*)([#>+=-])/gm, '$1\\$2')
    .replace(/^([ \t]*\d+)([.)])/gm, '$1\\$2')
    .replace(/(?<=^|[\s(])@[a-z\d][a-z\d/-]*/gi, '`$&`')
    .replaceAll('\n', '  \n');
}

const backticksAround = (text: string, atLeast: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), atLeast));

const cleaned = (text: string) => withoutCodes(text).replace(/\r\n?/g, '\n');

export function fenced(text: string, language = ''): string {
  const code = cleaned(text).replace(/\n$/, '');
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

function inlineCode(code: string): string {
  // A table cell or a bare link just before it can swallow a backtick, and would let these out.
  return /[<|`]|\]\(/.test(code) ? `<code>${escapeText(code)}</code>` : `\`${code}\``;
}

export const indented = (text: string, first: string, rest = first): string =>
  first + text.replaceAll('\n', `\n${rest}`);

const inline = (tokens: Token[] = []) => (tokens as MarkedToken[]).map(write).join('');
const blocks = (tokens: Token[], gap = '\n\n') => (tokens as MarkedToken[]).map(write).filter(Boolean).join(gap);

function table({ header, rows }: Tokens.Table): string {
  const lines = [header, ...rows].map((cells) => cells.map(({ tokens }) => inline(tokens)));
  lines.splice(1, 0, Array<string>(header.length).fill('---'));
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function list({ items, ordered, start, loose }: Tokens.List): string {
  const lines = items.map(({ tokens, task, checked }, index) => {
    const bullet = ordered ? `${(start || 1) + index}. ` : '- ';
    const box = task ? `[${checked ? 'x' : ' '}] ` : '';
    const isPlain = !loose && tokens.every(({ type }) => ['text', 'list', 'checkbox'].includes(type));
    return indented(box + blocks(tokens, isPlain ? '\n' : '\n\n'), bullet, ' '.repeat(bullet.length));
  });
  return lines.join(loose ? '\n\n' : '\n');
}

const MARKS: Record<string, string | undefined> = { strong: '**', em: '*', del: '~~' };

function write(token: MarkedToken): string {
  if (token.type === 'code') return fenced(token.text, /^[\w+#-]*/.exec(token.lang ?? '')![0]);
  if (token.type === 'codespan') return inlineCode(token.text);
  const text = ownText(token);
  if (text !== undefined) return escapeText(text);
  switch (token.type) {
    case 'link':
      return `[${inline(token.tokens)}](<${webUrl(token.href)!.replace(/[\\`|]/g, encodeURIComponent)}>)`;
    case 'heading':
      return `**${inline(token.tokens)}**`;
    case 'blockquote':
      return indented(blocks(token.tokens), '> ');
    case 'list':
      return list(token);
    case 'table':
      return table(token);
    case 'br':
      return '  \n';
    case 'hr':
      return '---';
    default: {
      const mark = MARKS[token.type] ?? '';
      return 'tokens' in token ? mark + inline(token.tokens) + mark : '';
    }
  }
}

/** A message with its formatting. It is written anew from what was parsed, so that the next parser finds no more in it. */
export function safeMarkdown(text: string): string {
  const tokens = readMarkdown(cleaned(text));
  return tokens ? blocks(tokens) : fenced(text);
}
