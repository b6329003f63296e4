// Agents write ranges, paths, globs and sums outside code, where standard Markdown would take their signs for markup.
// A sign that may be either is shown: a stray asterisk is harmless, and a lost one changes a number.
import { Tokenizer, type Tokens } from 'marked';
import markedCjkFriendly from 'marked-cjk-friendly';

const cjkFriendly = markedCjkFriendly().tokenizer!;

/** Each is tested against a would-be span with two characters either side, and with its signs written as « and ». */
const NOT_ITALIC = [
  /[\w)/\\."']«[!-~]/, // 2*3*4, src/*.ts
  /[\p{L}\p{N})）]«[\p{L}\p{N}(（]/u, // 长*宽*高, длина*ширина*высота
  /«[./\\,_-]|[/\\_-]»/, // *.ts,*.js
  /[!-~]»(?:[\w(]|\.\w)|»\d/, // *p = a*b, *test*.py
];
const NOT_BOLD = [
  /[\w)]«[\w(.-]/, // 2**10
  /[/\\]«[!-/]|«[/\\].*[/\\]»/s, // src/**/lib/**, **/dist/**
  /[\w)]»\d/, // **kwargs and 2**3
];
const NOT_STRUCK = [/\w«|»\w/]; // 5~~10 to 20~~30

/** Whether a span's signs are meant as text. Marked gives the whole line as `masked`, and its unread end as `source`. */
function isLiteral(patterns: RegExp[], { raw, text }: { raw: string; text: string }, source: string, masked: string) {
  const before = masked.slice(0, -source.length).slice(-2);
  const span = `${before}«${text}»${source.slice(raw.length, raw.length + 2)}`;
  return patterns.some((pattern) => pattern.test(span));
}

/** Makes plain text of a whole run such as `***`, so that no part of it starts a span. Marked's types need the cast. */
function signsAsText<Token>(source: string): Token {
  const [raw] = /^(.)\1*/.exec(source)!;
  return { type: 'text', raw, text: raw } as Token;
}

const countLetters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '').length;

export class FaithfulTokenizer extends Tokenizer {
  /** Underscores never emphasize: `__init__`, `_id to id_`. */
  override emStrong(source: string, masked: string, previous?: string): Tokens.Em | Tokens.Strong | undefined {
    const token = source[0] === '*' && cjkFriendly.emStrong!.call(this, source, masked, previous);
    if (!token) return undefined;
    return isLiteral(token.type === 'em' ? NOT_ITALIC : NOT_BOLD, token, source, masked) ? signsAsText(source) : token;
  }

  /** One tilde is a range, an estimate or a home folder. */
  override del(source: string, masked: string, previous?: string): Tokens.Del | undefined {
    const token = source.startsWith('~~') && cjkFriendly.del!.call(this, source, masked, previous);
    if (!token) return undefined;
    return isLiteral(NOT_STRUCK, token, source, masked) ? signsAsText(source) : token;
  }

  /** A folder's name may end a line with a backslash. */
  override br(source: string): Tokens.Br | undefined {
    return source[0] === '\\' ? undefined : super.br(source);
  }

  /** A link's definition is not shown, and `[ERROR]: timeout` would be one. */
  override def(): undefined {
    return undefined;
  }

  /** Cells beyond the header's would be dropped, as when one holds `a | b`. */
  override table(source: string): Tokens.Table | undefined {
    const table = super.table(source);
    const cells = table ? [table.header, ...table.rows].flat() : [];
    return table && countLetters(cells.map(({ text }) => text).join('')) === countLetters(table.raw)
      ? table
      : undefined;
  }
}
