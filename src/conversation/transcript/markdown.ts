import { Lexer, walkTokens, type MarkedToken, type Token } from 'marked';
import { FaithfulTokenizer } from './faithful-tokenizer.js';

/** Four times a preview's length. Longer text is not parsed, since some constructs take the lexer quadratic time. */
const MAX_LENGTH = 8000;
/** Each token can become an element, and a transcript keeps its page small. */
const MAX_TOKENS = 500;

/** Undefined for text that is too long or too intricate, which is better shown as it is. */
export function readMarkdown(text: string): MarkedToken[] | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  try {
    const tokens = Lexer.lex(text, { gfm: true, breaks: true, tokenizer: new FaithfulTokenizer() });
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

/** The text that a token shows. Undefined for one that shows other tokens, or no text. */
export function ownText(token: MarkedToken): string | undefined {
  switch (token.type) {
    case 'code':
    case 'codespan':
      return token.text;
    case 'text':
      // `&amp;` stays as written: an agent that writes it is talking about HTML.
      return token.tokens ? undefined : token.raw;
    case 'escape':
      // The backslash stays, since it may be a path's or a pattern's.
      return token.raw;
    case 'html':
      return token.block ? token.raw.trimEnd() : token.raw;
    case 'link':
      if (!webUrl(token.href) || !/^[[<]/.test(token.raw)) return token.raw;
      return token.tokens.length > 0 ? undefined : token.href;
    case 'image':
      return webUrl(token.href) ? `[${token.text || token.href}]` : token.raw;
    default:
      return undefined;
  }
}

function childrenOf(token: MarkedToken): Token[][] {
  if (token.type === 'table') return [token.header, ...token.rows].flat().map((cell) => cell.tokens);
  return [token.type === 'list' ? token.items : ('tokens' in token && token.tokens) || []];
}

export interface MarkdownPiece {
  text: string;
  /** Absent for the break around a block or a cell. */
  token?: Token;
}

const BREAK: MarkdownPiece = { text: '\n' };
const INLINE_TYPES = ['text', 'escape', 'codespan', 'strong', 'em', 'del', 'link', 'image', 'checkbox'];

/** The text that tokens show, in order. */
export function markdownPieces(tokens: Token[]): MarkdownPiece[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    const isInline = INLINE_TYPES.includes(token.type) || (token.type === 'html' && !token.block);
    const text = ownText(token);
    const parts = text === undefined ? childrenOf(token).map(markdownPieces) : [[{ text, token }]];
    return parts.flatMap((pieces) => (isInline ? pieces : [BREAK, ...pieces, BREAK]));
  });
}
