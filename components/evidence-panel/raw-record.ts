import { html, nothing } from 'lit';
import type { RecordPosition } from '../../src/conversation/model/document-types.js';
import { decodeUtf8 } from '../../src/conversation/files/bytes.js';
import { type FileLoader, fileSourceOf } from '../../src/conversation/files/file-loader.js';
import { fileTask } from '../shared/conversation/content/file-task.js';
import { note } from '../shared/conversation/content/note.js';
import { jsonOrTextView } from '../shared/conversation/content/text-view.js';
import { copiesNote, verifiedMark } from '../shared/conversation/content/verified.js';
import type { StepContext } from './context.js';
import { card, code, facts } from './parts.js';
import { positionSentence } from './words.js';

async function loadLine(loader: FileLoader, { seq, row }: RecordPosition) {
  const file = await loader.file(seq);
  const { line, model } = await file.record(row, loader.slice);
  await loader.slice.next();
  return {
    text: decodeUtf8(line),
    model,
    hasCopies: file.hasCopies,
    masked: file.masked,
    path: loader.entry(seq).file,
  };
}

/** The stored line at a position, indented to read. Copy gives the line as it is stored. */
export function rawRecord({ locale, shown, highlight }: StepContext, { seq, row }: RecordPosition) {
  const { msg } = locale;
  const caption = html`<strong>${positionSentence(locale, { seq, row })}</strong>${verifiedMark(locale)}`;
  return fileTask({
    locale,
    source: fileSourceOf(shown),
    key: `${seq}:${row}`,
    confirmed: true,
    run: (loader) => loadLine(loader, { seq, row }),
    draw: ({ text, path, model, hasCopies, masked }) =>
      html`${hasCopies ? copiesNote(locale) : nothing}
        ${masked ? note(msg('OAP rewrote this file to withhold the system prompt or tool definitions.')) : nothing}
        ${facts([[msg('Model'), code(model)]])} ${card(locale, caption, text, jsonOrTextView(text, { highlight }))}
        <p class="muted small">${code(path)}</p>`,
  });
}
