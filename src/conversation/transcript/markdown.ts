import { Lexer, walkTokens, type MarkedToken } from 'marked';

/** Four previews. Some constructs take the lexer quadratic time. */
const MAX_LENGTH = 8000;
/** Each token can become an element, and a transcript keeps its page small. */
const MAX_TOKENS = 500;

/** Undefined for text that is too long or too intricate, which is better shown as it is. */
export function readMarkdown(text: string): MarkedToken[] | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  try {
    const tokens = Lexer.lex(text, { gfm: true, breaks: true });
    let count = 0;
    void walkTokens(tokens, (token) => {
      count += token.type === 'table' ? (token.header as unknown[]).length * (token.rows as unknown[]).length : 1;
    });
    return count <= MAX_TOKENS ? (tokens as MarkedToken[]) : undefined;
  } catch {
    // Quotes nested deeply enough exhaust the stack.
    return undefined;
  }
}

/** Only an absolute http(s) URL may be followed: a relative one would point into the host's own site. */
export function webUrl(href: string): string | undefined {
  return /^https?:\/\//i.test(href) && URL.canParse(href) ? new URL(href).href : undefined;
}

const NAMED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' };

/** The lexer leaves character references to an HTML parser, and none is used here. */
export function decodeReferences(text: string): string {
  return text.replace(
    /&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g,
    (_, name: string, code: string) => (name ? NAMED[name] : String.fromCodePoint(Number(`0${code}`))),
  );
}
