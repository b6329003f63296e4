import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { shownOutput } from '../../../../src/conversation/content/output.js';
import { withoutCodes } from '../../../../src/conversation/content/plain-line.js';
import { splitIntoBlocks } from '../../../../src/conversation/content/text-blocks.js';
import {
  ansiSpans,
  ESCAPE,
  type Highlight,
  lastColorCode,
  markHits,
} from '../../../../src/conversation/content/text-spans.js';
import { lazyBlock } from './lazy-block.js';
import { syntaxColors } from './syntax-colors.js';

export type { Highlight };

export interface ViewOptions {
  /** Search hits to mark. Pass the same function while the search is the same, so that the text is not drawn again. */
  highlight?: Highlight;
}

export interface TextOptions extends ViewOptions {
  /** The inherited font instead of a monospaced one. */
  prose?: boolean;
}

/** A short text with terminal colours and search hits, and no box of its own. */
export function inlineText(text: string, { highlight }: ViewOptions = {}): unknown {
  const spans = highlight ? markHits(ansiSpans(text), highlight) : ansiSpans(text);
  return spans.map(({ text, classes, hit }) => {
    if (hit) return html`<mark class=${classes}>${text}</mark>`;
    return classes ? html`<span class=${classes}>${text}</span>` : text;
  });
}

/** Text of any length, for a parent that keeps white space. Only the first block is laid out at once. */
export function textBlocks(text: string, { highlight }: ViewOptions = {}): unknown {
  return guard([text, highlight], () =>
    splitIntoBlocks(text).map((block, index, blocks) => {
      if (index === 0) return inlineText(block, { highlight });
      const colored = lastColorCode(blocks[index - 1]) + block;
      return lazyBlock(
        withoutCodes(block),
        highlight || colored.includes(ESCAPE) ? () => inlineText(colored, { highlight }) : undefined,
      );
    }),
  );
}

/** Text of any length, wrapped, with terminal colours. */
export function textView(text: string, options: TextOptions = {}) {
  const [font, direction] = options.prose ? (['prose', 'auto'] as const) : (['code', 'ltr'] as const);
  return html`<div class="content-text content-${font}" dir=${direction}>${textBlocks(text, options)}</div>`;
}

/** @param language A language's name, or a file's path. */
export function codeView(code: string, language: string | undefined, options: ViewOptions = {}): unknown {
  if (!language) return textView(code, options);
  return guard([code, language, options.highlight], () =>
    syntaxColors(code, language, (text) => textView(text, options)),
  );
}

/** A program's output: JSON, whole or cut, indented, and other text as a terminal left it. */
export function outputView(text: string, options: ViewOptions = {}): unknown {
  return guard([text, options.highlight], () => textView(shownOutput(text), options));
}
