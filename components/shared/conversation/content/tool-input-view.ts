import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { type Field, readToolInput, type ToolInput } from '../../../../src/conversation/content/tool-input.js';
import type { ChecklistItem } from '../../../../src/conversation/content/tools.js';
import type { Locale } from '../../../../src/text/locale.js';
import { diffView } from './diff-view.js';
import { markdownView } from './markdown-view.js';
import { codeView, inlineText, outputView, type ViewOptions } from './text-view.js';
import { wordFor } from './wording.js';

function checklistView({ msg }: Locale, items: readonly ChecklistItem[], options: ViewOptions) {
  const names = { completed: msg('Done'), in_progress: msg('In progress'), pending: msg('To do') };
  const itemView = ({ text, status }: ChecklistItem) => {
    const name = wordFor(names, status) || names.pending;
    return html`<li data-status=${status} dir="auto">
      <span class="tick" role="img" aria-label=${name} title=${name}></span>
      <span>${inlineText(text, options)}</span>
    </li>`;
  };
  return html`<ul class="checklist">
    ${items.map(itemView)}
  </ul>`;
}

function valueView({ text, isMarkdown, language }: Field, options: ViewOptions) {
  return isMarkdown ? markdownView(text, options) : codeView(text === '' ? '""' : text, language, options);
}

/** Names beside their values. A long value goes below its name, where it has the full width. */
export function fieldsView(fields: readonly Field[], options: ViewOptions = {}) {
  if (fields.length === 0) return nothing;
  if (fields.length === 1 && !fields[0].name && fields[0].isMarkdown) return valueView(fields[0], options);
  const fieldView = (field: Field) =>
    html`<div ?data-long=${field.text.length > 60 || field.text.includes('\n')}>
      <dt>${inlineText(field.name, options)}</dt>
      <dd>${valueView(field, options)}</dd>
    </div>`;
  return html`<dl class="content-fields">${fields.map(fieldView)}</dl>`;
}

export function parsedInputView(locale: Locale, input: ToolInput, options: ViewOptions = {}) {
  const { fields, checklist, hunks, path } = input;
  return [
    fieldsView(fields, options),
    checklist.length > 0 ? checklistView(locale, checklist, options) : nothing,
    hunks.length > 0 ? diffView(hunks, { ...options, language: path }) : nothing,
  ];
}

/** A tool's input as its row in the table of tools says, even when its JSON was cut. Anything else is shown as text. */
export function toolInputView(locale: Locale, toolName: string | undefined, text: string, options: ViewOptions = {}) {
  return guard([locale, toolName, text, options.highlight], () => {
    const input = readToolInput(toolName, text);
    return input ? parsedInputView(locale, input, options) : outputView(text, options);
  });
}
