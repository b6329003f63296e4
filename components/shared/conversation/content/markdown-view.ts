import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { MarkedToken, Token, Tokens } from 'marked';
import { highlightPieces } from '../../../../src/conversation/content/hit-ranges.js';
import { markdownPieces, ownText, readMarkdown, webUrl } from '../../../../src/conversation/transcript/markdown.js';
import { codeView, inlineText, textView, type ViewOptions } from './text-view.js';

/** Each token has its own part of the search hits. */
type OptionsOf = (token: Token) => ViewOptions;

function linkView(href: string, label: unknown) {
  const url = webUrl(href);
  return url
    ? html`<a href=${url} title=${url} target="_blank" rel="noopener noreferrer nofollow">${label}</a>`
    : label;
}

/** A longer cell keeps a width that can be read, even if the table then scrolls. */
const PROSE_LENGTH = 40;

function tableView({ header, rows }: Tokens.Table, optionsOf: OptionsOf) {
  const content = (cell: Tokens.TableCell) => tokensView(cell.tokens, optionsOf);
  const heading = (cell: Tokens.TableCell) =>
    cell.text ? html`<th data-align=${cell.align ?? nothing}>${content(cell)}</th>` : html`<td></td>`;
  const data = (cell: Tokens.TableCell) =>
    html`<td data-align=${cell.align ?? nothing} ?data-prose=${cell.text.length > PROSE_LENGTH}>${content(cell)}</td>`;
  // A table too wide for its words scrolls, so it takes the focus for the keyboard's sake.
  return html`<div class="table" dir="auto" tabindex="0">
    <table>
      <tr>
        ${header.map(heading)}
      </tr>
      ${rows.map(
        (cells) =>
          html`<tr>
            ${cells.map(data)}
          </tr>`,
      )}
    </table>
  </div>`;
}

function tokenView(token: MarkedToken, optionsOf: OptionsOf): unknown {
  const text = ownText(token);
  const inner = () =>
    text === undefined
      ? tokensView(('tokens' in token && token.tokens) || [], optionsOf)
      : inlineText(text, optionsOf(token));
  switch (token.type) {
    case 'space':
    case 'def':
      return nothing;
    case 'paragraph':
      return html`<p dir="auto">${inner()}</p>`;
    case 'heading':
      // Real headings would end up in the host page's outline.
      return html`<p class="title" dir="auto" data-depth=${token.depth}>${inner()}</p>`;
    case 'blockquote':
      return html`<blockquote dir="auto">${inner()}</blockquote>`;
    case 'list': {
      const items = tokensView(token.items, optionsOf);
      return token.ordered
        ? html`<ol dir="auto" start=${token.start}>
            ${items}
          </ol>`
        : html`<ul dir="auto">
            ${items}
          </ul>`;
    }
    case 'list_item':
      // An item keeps the number or the plus sign that it was written with.
      return html`<li value=${/^\s*(\d+)/.exec(token.raw)?.[1] ?? nothing} ?data-plus=${/^\s*\+/.test(token.raw)}>
        ${inner()}
      </li>`;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return tableView(token, optionsOf);
    case 'code':
      return html`<div class="box">${codeView(token.text, token.lang?.split(/\s/)[0], optionsOf(token))}</div>`;
    case 'hr':
      return html`<hr />`;
    case 'br':
      return html`<br />`;
    case 'strong':
      return html`<strong>${inner()}</strong>`;
    case 'em':
      return html`<em>${inner()}</em>`;
    case 'del':
      return html`<del>${inner()}</del>`;
    case 'codespan':
      return html`<code dir="ltr">${inner()}</code>`;
    // An image is only linked to. Loading it would tell its server who reads this, and whatever the model put in the URL.
    case 'image':
    case 'link':
      return linkView(token.href, inner());
    case 'text':
    case 'escape':
      return inner();
    case 'html':
      return token.block ? textView(text!, { ...optionsOf(token), prose: true }) : inner();
  }
}

const tokensView = (tokens: Token[], optionsOf: OptionsOf): unknown[] =>
  tokens.map((token) => tokenView(token as MarkedToken, optionsOf));

function shareHits(tokens: Token[], { highlight }: ViewOptions): OptionsOf {
  if (!highlight) return () => ({});
  const pieces = markdownPieces(tokens);
  const highlights = highlightPieces(
    pieces.map(({ text }) => text),
    highlight,
  );
  const byToken = new Map(pieces.map(({ token }, index) => [token, highlights[index]]));
  return (token) => ({ highlight: byToken.get(token) });
}

/** Markdown with no raw HTML, no images and only http(s) links. */
export function markdownView(text: string, options: ViewOptions): unknown {
  return guard([text, options.highlight], () => {
    const tokens = readMarkdown(text);
    return tokens
      ? html`<div class="markdown">${tokensView(tokens, shareHits(tokens, options))}</div>`
      : textView(text, { ...options, prose: true });
  });
}
