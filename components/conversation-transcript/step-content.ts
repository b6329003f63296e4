import { html, nothing } from 'lit';
import type { ConversationNode } from '../../src/conversation/document-types.js';
import { isToolCall, Lane } from '../../src/conversation/vocabulary.js';
import { jsonOrTextView, textView } from '../shared/content/text-view.js';
import { toolInputView } from '../shared/content/tool-input-view.js';
import type { RowContext } from './context.js';
import { markdownView } from './markdown-view.js';

export function stepContent(context: RowContext, step: number, node: ConversationNode): unknown {
  const { highlight, conversation, locale } = context;
  const text = node.text ?? '';
  if (isToolCall(node.kind)) {
    return html`${toolInputView(node.name, text, { highlight })}
    ${
      node.result
        ? html`<div class="label muted">${locale.msg('Result')}</div>
            <div class="box">${jsonOrTextView(node.result, { highlight })}</div>`
        : nothing
    }`;
  }
  if (node.kind === 'message.assistant' || node.kind === 'agent.output') return markdownView(text, { highlight });
  return conversation.steps.lane[step] === Lane.input
    ? textView(text, { highlight, prose: true })
    : jsonOrTextView(text, { highlight, prose: true });
}
