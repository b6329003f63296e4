import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { until } from 'lit/directives/until.js';
import { MAX_TOKENIZED_LENGTH } from '../../../../src/conversation/content/json-tokens.js';
import { shownOutput } from '../../../../src/conversation/content/output.js';
import { OVERWRITES, withoutCodes } from '../../../../src/conversation/content/plain-line.js';
import { asTerminalLeftInSlices } from '../../../../src/conversation/content/terminal.js';
import { BLOCKS_PER_TASK, splitIntoBlocks } from '../../../../src/conversation/content/text-blocks.js';
import {
  ansiSpans,
  ESCAPE,
  type Highlight,
  lastColorCode,
  markHits,
} from '../../../../src/conversation/content/text-spans.js';
import { gradually } from './gradually.js';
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
  return guard([text, highlight], () => {
    const blocks = splitIntoBlocks(text);
    const blockView = (block: string, index: number) => {
      if (index === 0) return inlineText(block, { highlight });
      const colored = lastColorCode(blocks[index - 1]) + block;
      return lazyBlock(
        withoutCodes(block),
        highlight || colored.includes(ESCAPE) ? () => inlineText(colored, { highlight }) : undefined,
      );
    };
    return gradually(text, Math.ceil(blocks.length / BLOCKS_PER_TASK), (group) => {
      const first = group * BLOCKS_PER_TASK;
      return blocks.slice(first, first + BLOCKS_PER_TASK).map((block, index) => blockView(block, first + index));
    });
  });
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
  return guard([text, options.highlight], () =>
    text.length > MAX_TOKENIZED_LENGTH && OVERWRITES.test(text)
      ? keyed(text, until(asTerminalLeftInSlices(text).then((shown) => textView(shown, options))))
      : textView(shownOutput(text), options),
  );
}
