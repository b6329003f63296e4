import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { guard } from 'lit/directives/guard.js';
import { rasterType } from '../../../../src/conversation/content/pictures.js';
import { OVERWRITES } from '../../../../src/conversation/content/plain-line.js';
import { type Content, contentOf } from '../../../../src/conversation/content/text-format.js';
import type { ConversationNode, RecordPosition } from '../../../../src/conversation/model/document-types.js';
import type { ConversationDocument } from '../../../../src/conversation/loading/conversation-document.js';
import { positionText } from '../../../../src/conversation/evidence/evidence.js';
import { isClipped } from '../../../../src/conversation/model/vocabulary.js';
import { Deferred } from '../../../../src/async/deferred.js';
import { formatBytes } from '../../../../src/text/format.js';
import { type Locale, str } from '../../../../src/text/locale.js';
import { contentView } from './content-view.js';
import { lazyView } from './lazy-view.js';
import { note } from './note.js';
import type { StepTextOptions } from './step-text-options.js';
import { textView } from './text-view.js';
import { stateSentence } from './wording.js';

export type { ShownText } from './step-text-options.js';

const fullTextCode = new Deferred(() => import('./full-text.js'));
const pictureCode = new Deferred(() => import('./picture-view.js'));

/** Where the full text is stored: a step's own text at its first position, and a call's result at the next. */
function positionOf({ ref, refs = [] }: ConversationNode, side: StepTextOptions['side']): RecordPosition | undefined {
  const first = ref ?? refs.at(0);
  return side === 'text' ? first : refs.find((other) => positionText(other) !== positionText(first!));
}

/** What opening a position costs, since only whole files can be fetched. */
export function downloadSize(locale: Locale, { conversation }: ConversationDocument, { seq }: RecordPosition): string {
  const file = conversation.files.find((entry) => entry.seq === seq);
  return file ? locale.msg(str`From a file of ${formatBytes(locale, file.bytes)}`) : '';
}

function clipSentence({ locale, shown }: StepTextOptions, isInDocument: boolean, bytes?: number): string {
  const clipped = bytes
    ? locale.msg(str`Clipped: the preview is the start of ${formatBytes(locale, bytes)}.`)
    : locale.msg('Clipped: the preview is only the start.');
  return shown.fetchFiles || isInDocument
    ? clipped
    : `${clipped} ${locale.msg('The full text needs OAP, and this is a saved document.')}`;
}

/** Base64 takes four bytes for every three. */
function pictureSentence(locale: Locale, base64: string, storedBytes: number): string {
  const [type, size] = [rasterType(base64)?.toUpperCase(), formatBytes(locale, Math.round(storedBytes * 0.75))];
  return type ? locale.msg(str`${type} picture, about ${size}`) : locale.msg(str`Attachment, about ${size}`);
}

/** A prompt's words leave no sign of a picture beside them, but that a record of several parts has no size. */
const mayHavePictures = ({ kind, text, state, bytes }: ConversationNode) =>
  kind === 'message.external' && !!text && state === undefined && bytes === undefined;

/** Control characters would act or vanish, so they are shown as Unicode's pictures of them. */
const withControlsShown = (text: string) =>
  text.replace(/[^\P{Cc}\t\n\x7f-\x9f]/gu, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)));

type Choice = 'full' | 'recorded' | 'pictures';

class StepText extends AsyncDirective {
  #options!: StepTextOptions;
  /** What the reader asked to see, and of which text. */
  #chosen = new Set<Choice>();
  #key = '';

  #has(choice: Choice): boolean {
    return (choice === 'full' ? this.#options.full?.isShown : undefined) ?? this.#chosen.has(choice);
  }

  #toggle(choice: Choice): void {
    if (choice === 'full' && this.#options.full) return this.#options.full.show(!this.#has(choice));
    if (!this.#chosen.delete(choice)) this.#chosen.add(choice);
    this.setValue(this.render(this.#options));
  }

  /** @param labels For when the choice is off, and on. */
  #button(choice: Choice, labels: [string, string], look: string, position?: RecordPosition) {
    const { locale, shown } = this.#options;
    return html`<button
      type="button"
      class=${look}
      title=${position ? downloadSize(locale, shown, position) : nothing}
      @click=${() => this.#toggle(choice)}
    >
      ${labels[Number(this.#has(choice))]}
    </button>`;
  }

  #placeholder(base64: string, bytes: number, position?: RecordPosition) {
    const { locale, shown } = this.#options;
    const labels: [string, string] = [locale.msg('Show the picture'), locale.msg('Hide the picture')];
    const isRaster = rasterType(base64) !== undefined;
    const lack = isRaster && !shown.fetchFiles ? html`<small>${locale.msg('Needs OAP')}</small>` : nothing;
    const action = isRaster && position ? this.#button('pictures', labels, '', position) : lack;
    return html`<div class="placeholder">${note(pictureSentence(locale, base64, bytes), action)}</div>`;
  }

  /** The pictures, if they were asked for, and the quiet buttons below a text. */
  #extras(stored: string, content: Content, position?: RecordPosition) {
    const { locale, shown, node } = this.#options;
    const { msg } = locale;
    const isReworded = content.text !== stored || (content.format === 'output' && OVERWRITES.test(stored));
    const buttons = [
      isReworded && this.#button('recorded', [msg('Show as recorded'), msg('Show as it reads')], 'quiet muted'),
      position &&
        content.picture === undefined &&
        mayHavePictures(node) &&
        this.#button('pictures', [msg('Look for pictures'), msg('Hide')], 'quiet muted', position),
    ].filter(Boolean);
    return [
      this.#has('pictures')
        ? lazyView(locale, pictureCode, ({ storedPictures }) => storedPictures(locale, shown, position))
        : nothing,
      buttons.length > 0 ? html`<div class="text-actions">${buttons}</div>` : nothing,
    ];
  }

  render(options: StepTextOptions) {
    const { locale, shown, node, side, highlight, frame = ({ view, mark }) => [view, mark], empty = nothing } = options;
    const key = JSON.stringify([shown.conversation.id, node.id, side]);
    if (key !== this.#key) this.#chosen.clear();
    [this.#options, this.#key] = [options, key];

    const {
      text = '',
      state,
      bytes,
    } = side === 'text' ? node : { text: node.result, state: node.result_state, bytes: node.result_bytes };
    const isRecorded = this.#has('recorded');
    const content = contentOf(node.kind, side, text, node.name);
    // A full text can be megabytes, so it is not unwrapped again for each update.
    const draw = (stored: string) =>
      guard([key, stored, isRecorded, highlight, locale], () =>
        isRecorded
          ? textView(withControlsShown(stored), { highlight })
          : contentView(options, contentOf(node.kind, side, stored, node.name)),
      );
    const position = shown.fetchFiles && positionOf(node, side);
    const picture = isRecorded ? undefined : content.picture;
    const hasWords = (isRecorded ? text : content.text) !== '';
    // What is cut off a picture alone is more base64.
    const step = shown.conversation.indexOf(node.id);
    const isInDocument = step >= 0 && shown.conversation.isLong(step, side);
    const isPreview = (isInDocument || isClipped(text, bytes)) && (hasWords || picture === undefined);
    const sentence = stateSentence(locale, state, bytes);
    const instead = sentence || picture !== undefined ? nothing : empty;
    const preview = [
      sentence ? note(sentence) : nothing,
      hasWords ? frame({ text, bytes, isPreview, view: draw(text) }) : instead,
    ];
    const labels: [string, string] = [locale.msg('Full text'), locale.msg('Show the preview')];
    const hasMore = isPreview && (isInDocument || !!position);
    const button = hasMore ? this.#button('full', labels, '', position) : nothing;
    const whole = { ...options, draw, frame };
    const parts = [
      isPreview ? note(clipSentence(options, isInDocument, bytes), button) : nothing,
      hasMore && this.#has('full')
        ? lazyView(locale, fullTextCode, (code) =>
            position ? code.fullText(whole, position, preview) : code.longText(whole, step, preview),
          )
        : preview,
      picture === undefined ? nothing : this.#placeholder(picture, bytes ?? picture.length, position),
      this.#extras(text, content, position),
    ];
    return html`<div class="step-text">${parts}</div>`;
  }
}

/**
 * A step's text or result, without its wrapper. It says so when that is clipped, withheld or unavailable, and a clipped one has a button
 * that fetches all of it from the stored file.
 */
export const stepText = directive(StepText);
