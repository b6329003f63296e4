import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { type Field, readToolInput, type ToolInput } from '../../../../src/conversation/content/tool-input.js';
import { diffView } from './diff-view.js';
import { inlineText, jsonOrTextView, textView, type ViewOptions } from './text-view.js';

/** Names beside their values. A long value goes below its name, where it has the full width. */
export function fieldsView(fields: readonly Field[], options: ViewOptions = {}) {
  if (fields.length === 0) return nothing;
  const fieldView = ({ name, text }: Field) =>
    html`<div ?data-long=${text.length > 60 || text.includes('\n')}>
      <dt>${inlineText(name, options)}</dt>
      <dd>${textView(text === '' ? '""' : text, options)}</dd>
    </div>`;
  return html`<dl class="content-fields">${fields.map(fieldView)}</dl>`;
}

export function parsedInputView({ fields, hunks }: ToolInput, options: ViewOptions = {}) {
  return html`${fieldsView(fields, options)}${hunks.length > 0 ? diffView(hunks, options) : nothing}`;
}

/** A tool's input as fields, and edits as diffs, even when its JSON was cut. Anything else is shown as text. */
export function toolInputView(toolName: string | undefined, text: string, options: ViewOptions = {}): unknown {
  return guard([toolName, text, options.highlight], () => {
    const input = readToolInput(toolName, text);
    return input ? parsedInputView(input, options) : jsonOrTextView(text, options);
  });
}
