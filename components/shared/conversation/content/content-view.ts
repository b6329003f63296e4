import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { seeingThrough } from '../../../../src/conversation/content/hit-ranges.js';
import type { Content } from '../../../../src/conversation/content/text-format.js';
import { resultLanguage } from '../../../../src/conversation/content/tool-input.js';
import { retrySentence } from '../../../../src/conversation/content/wrappers.js';
import { markdownView } from './markdown-view.js';
import type { StepTextOptions } from './step-text-options.js';
import { codeView, outputView, textView } from './text-view.js';
import { toolInputView } from './tool-input-view.js';

const INLINE_MARKUP = /[`*~]/g;

function wordsView(options: StepTextOptions, { text, format }: Content): unknown {
  const { locale, node, side, highlight, showsMarkup } = options;
  if (format === 'input') return toolInputView(locale, node.name, text, { highlight });
  if (format === 'output') {
    const language = side === 'result' ? resultLanguage(node, text) : undefined;
    return language ? codeView(text, language, { highlight }) : outputView(text, { highlight });
  }
  if (format === 'markdown' && !showsMarkup) return markdownView(text, { highlight });
  if (format === 'prose' || !highlight) return textView(text, { highlight, prose: true });
  // Search saw this reply without its Markdown signs. They are shown here, so a hit must be found across them.
  return guard([text, highlight], () =>
    textView(text, { highlight: seeingThrough(highlight, INLINE_MARKUP, () => ''), prose: true }),
  );
}

/** The words of a step's text or result, in the form that suits them. */
export function contentView(options: StepTextOptions, content: Content): unknown {
  const { retry } = content;
  const remark = retry ? html`<div class="muted">${retrySentence(options.locale, retry)}</div>` : nothing;
  return [wordsView(options, content), remark];
}
