import { html, nothing } from 'lit';
import type { ConversationNode } from '../../src/conversation/model/document-types.js';
import { isToolCall } from '../../src/conversation/model/vocabulary.js';
import { copyButton } from '../shared/conversation/content/copy-button.js';
import { stepText, type ShownText } from '../shared/conversation/content/step-text.js';
import type { RowContext } from './context.js';

export function sideView(context: RowContext, node: ConversationNode, side: 'text' | 'result'): unknown {
  const { locale, shown, highlight, fullTextKey, actions } = context;
  const key = `${side} ${node.id}`;
  const look = side === 'result' ? 'box' : '';
  // Only a full text has a `mark`. It can be very long, so it scrolls in a box of its own.
  const frame = ({ text, view, mark }: ShownText) =>
    mark
      ? html`<div class="full box" role="group" aria-label=${locale.msg('Full text')} tabindex="0">${view}</div>
          <div class="facts">${mark}${copyButton(locale, text)}</div>`
      : html`<div class=${look}>${view}</div>`;
  return stepText({
    locale,
    shown,
    node,
    side,
    highlight,
    frame,
    empty: html`<span class="muted">${locale.msg('No text.')}</span>`,
    full: { isShown: key === fullTextKey, show: (isShown) => actions.showFullText(isShown ? key : '') },
  });
}

/** A step's text, or a call's input and result. */
export function stepContent(context: RowContext, node: ConversationNode): unknown {
  const hasResult = isToolCall(node.kind) && (node.result !== undefined || node.result_state !== undefined);
  return [
    sideView(context, node, 'text'),
    hasResult
      ? html`<div class="label muted">${context.locale.msg('Result')}</div>
          ${sideView(context, node, 'result')}`
      : nothing,
  ];
}
