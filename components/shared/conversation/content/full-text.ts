import { html, nothing } from 'lit';
import { TimeSlice } from '../../../../src/async/scheduler.js';
import type { RecordPosition } from '../../../../src/conversation/model/document-types.js';
import { fileSourceOf } from '../../../../src/conversation/files/file-loader.js';
import { type FullContent, loadFullRecord } from '../../../../src/conversation/files/full-record.js';
import { fileTask } from './file-task.js';
import { note } from './note.js';
import { pagedText } from './paged-text.js';
import type { WholeTextOptions } from './step-text-options.js';
import { outputView, textView } from './text-view.js';
import { copiesNote, verifiedMark } from './verified.js';
import { stateSentence } from './wording.js';

function contentView(
  { locale, highlight, draw, frame }: WholeTextOptions,
  content: FullContent,
  index: number,
  maskedByGateway: boolean,
) {
  const { format, text, state, bytes, media } = content;
  const sentence = stateSentence(locale, state, bytes);
  const stateNote = sentence ? note(sentence) : nothing;
  if (text === undefined) return stateNote;
  // A result can have JSON data after its text. The preview had only the text, so the data gets a label.
  const isData = index > 0 && format === 'json';
  const label = format === 'base64' ? `${media ?? ''} base64` : isData ? locale.msg('As data') : '';
  const view =
    format === 'base64' ? textView(text, { highlight }) : isData ? outputView(text, { highlight }) : draw(text);
  const mark = html`${label ? html`<span class="muted">${label}</span>` : nothing}${verifiedMark(locale, { text, maskedByGateway })}`;
  return html`${stateNote}${frame({ text, bytes: isData ? undefined : bytes, view, mark })}`;
}

/** The whole of a clipped text, from its stored file. The preview stays until it is there. */
export function fullText(options: WholeTextOptions, position: RecordPosition, preview: unknown) {
  const { locale, shown, side } = options;
  return fileTask({
    locale,
    source: fileSourceOf(shown),
    key: JSON.stringify(position),
    confirmed: true,
    meanwhile: preview,
    run: (loader) => loadFullRecord(loader, position, side === 'result'),
    draw: ({ contents, hasCopies, maskedByGateway }) =>
      html`${hasCopies ? copiesNote(locale) : nothing}${contents.map((content, index) => contentView(options, content, index, maskedByGateway))}`,
  });
}

/** The whole of a text that the document holds, but that is too long to be a preview. */
export function longText({ locale, shown, side, draw, frame }: WholeTextOptions, step: number, preview: unknown) {
  return pagedText({
    locale,
    subject: [shown, step, side],
    meanwhile: preview,
    read: () => shown.conversation.wholeText(step, side, new TimeSlice()),
    // No digest covers it, so its mark is empty.
    draw: (page, text) => frame({ text, view: draw(page), mark: html`` }),
  });
}
