import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { MarkedToken, Token, Tokens } from 'marked';
import { decodeReferences, readMarkdown, webUrl } from '../../src/conversation/transcript/markdown.js';
import { inlineText, textView, type ViewOptions } from '../shared/content/text-view.js';

function linkView(href: string, label: unknown) {
  const url = webUrl(href);
  return url
    ? html`<a href=${url} title=${url} target="_blank" rel="noopener noreferrer nofollow">${label}</a>`
    : label;
}

function tableView({ header, rows }: Tokens.Table, options: ViewOptions) {
  const content = (cell: Tokens.TableCell) => tokensView(cell.tokens, options);
  const heading = (cell: Tokens.TableCell) =>
    cell.text ? html`<th data-align=${cell.align ?? nothing}>${content(cell)}</th>` : html`<td></td>`;
  const data = (cell: Tokens.TableCell) => html`<td data-align=${cell.align ?? nothing}>${content(cell)}</td>`;
  return html`<table>
    <tr>
      ${header.map(heading)}
    </tr>
    ${rows.map(
      (cells) =>
        html`<tr>
          ${cells.map(data)}
        </tr>`,
    )}
  </table>`;
}

function tokenView(token: MarkedToken, options: ViewOptions): unknown {
  const inner = () => tokensView(('tokens' in token && token.tokens) || [], options);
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
      const items = tokensView(token.items, options);
      return token.ordered
        ? html`<ol dir="auto" start=${token.start}>
            ${items}
          </ol>`
        : html`<ul dir="auto">
            ${items}
          </ul>`;
    }
    case 'list_item':
      return html`<li>${inner()}</li>`;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return tableView(token, options);
    case 'code':
      return html`<div class="box">${textView(token.text, options)}</div>`;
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
      return html`<code dir="ltr">${inlineText(token.text, options)}</code>`;
    case 'link':
      return webUrl(token.href)
        ? linkView(token.href, token.tokens.length > 0 ? inner() : token.href)
        : inlineText(token.raw, options);
    case 'image':
      // Loading it would tell its server who reads this, and whatever the model put in the URL.
      return linkView(token.href, inlineText(`[${token.text || token.href}]`, options));
    case 'text':
      return token.tokens ? inner() : inlineText(decodeReferences(token.text), options);
    case 'escape':
      return inlineText(token.text, options);
    case 'html':
      return token.block ? textView(token.raw.trimEnd(), { ...options, prose: true }) : inlineText(token.raw, options);
  }
}

const tokensView = (tokens: Token[], options: ViewOptions): unknown[] =>
  tokens.map((token) => tokenView(token as MarkedToken, options));

/** Markdown with no raw HTML, no images and only http(s) links. */
export function markdownView(text: string, options: ViewOptions): unknown {
  return guard([text, options.highlight], () => {
    const tokens = readMarkdown(text);
    return tokens
      ? html`<div class="markdown">${tokensView(tokens, options)}</div>`
      : textView(text, { ...options, prose: true });
  });
}
