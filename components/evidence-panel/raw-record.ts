import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { indentJson } from '../../src/conversation/content/json-indent.js';
import type { RecordPosition } from '../../src/conversation/model/document-types.js';
import { loadRawRecord } from '../../src/conversation/files/full-record.js';
import { fileSourceOf } from '../../src/conversation/files/file-loader.js';
import { fileTask } from '../shared/conversation/content/file-task.js';
import { note } from '../shared/conversation/content/note.js';
import { codeView } from '../shared/conversation/content/text-view.js';
import { copiesNote, verifiedMark } from '../shared/conversation/content/verified.js';
import type { StepContext } from './context.js';
import { card, code, facts } from './parts.js';
import { positionSentence } from './words.js';

/** The stored line at a position, indented to read. Copy gives the line as it is stored, but for its secrets. */
export function rawRecord({ locale, shown, highlight }: StepContext, { seq, row }: RecordPosition) {
  const { msg } = locale;
  const caption = (text: string, maskedByGateway: boolean) =>
    html`<strong>${positionSentence(locale, { seq, row })}</strong>${verifiedMark(locale, { text, maskedByGateway })}`;
  return fileTask({
    locale,
    source: fileSourceOf(shown),
    key: `${seq}:${row}`,
    confirmed: true,
    run: (loader) => loadRawRecord(loader, { seq, row }),
    draw: ({ text, path, model, hasCopies, masked, maskedByGateway }) =>
      html`${hasCopies ? copiesNote(locale) : nothing}
        ${masked ? note(msg('OAP rewrote this file to withhold the system prompt or tool definitions.')) : nothing}
        ${facts([[msg('Model'), code(model)]])}
        ${card(
          locale,
          caption(text, maskedByGateway),
          text,
          guard([text, highlight], () => codeView(indentJson(text) ?? text, 'json', { highlight })),
        )}
        <p class="muted small">${code(path)}</p>`,
  });
}
