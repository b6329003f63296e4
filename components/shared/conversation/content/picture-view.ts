import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { pictureUrl, picturesInRecord } from '../../../../src/conversation/content/pictures.js';
import { fileSourceOf } from '../../../../src/conversation/files/file-loader.js';
import { loadRawRecord } from '../../../../src/conversation/files/full-record.js';
import type { ConversationDocument } from '../../../../src/conversation/loading/conversation-document.js';
import type { RecordPosition } from '../../../../src/conversation/model/document-types.js';
import type { Locale } from '../../../../src/text/locale.js';
import { fileTask } from './file-task.js';
import { note, problem } from './note.js';

class Picture extends AsyncDirective {
  #refused?: string;

  render(locale: Locale, base64: string): unknown {
    const url = pictureUrl(base64);
    if (!url) return note(locale.msg('Only PNG, JPEG, GIF and WebP pictures are shown.'));
    if (this.#refused === base64) {
      return problem(locale.msg('This picture is damaged, or the page’s security policy does not allow it.'));
    }
    const onError = () => {
      this.#refused = base64;
      if (this.isConnected) this.setValue(this.render(locale, base64));
    };
    return html`<img class="picture" src=${url} alt=${locale.msg('Picture')} @error=${onError} />`;
  }
}

/** A picture from its base64, or why it cannot be shown. */
export const pictureView = directive(Picture);

/** The pictures at a position, from its stored file. */
export function storedPictures(locale: Locale, shown: ConversationDocument, position?: RecordPosition) {
  if (!position) return nothing;
  return fileTask({
    locale,
    source: fileSourceOf(shown),
    key: JSON.stringify(position),
    confirmed: true,
    run: async (loader) => picturesInRecord((await loadRawRecord(loader, position)).text, position.block),
    draw: (pictures) =>
      pictures.length > 0
        ? pictures.map((base64) => pictureView(locale, base64))
        : note(locale.msg('The stored record has no picture.')),
  });
}
