import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { guard } from 'lit/directives/guard.js';
import { seeingThrough } from '../../../../src/conversation/content/hit-ranges.js';
import { formatOf } from '../../../../src/conversation/content/text-format.js';
import type { ConversationNode, RecordPosition } from '../../../../src/conversation/model/document-types.js';
import type { ConversationDocument } from '../../../../src/conversation/loading/conversation-document.js';
import { positionText } from '../../../../src/conversation/evidence/evidence.js';
import { isClipped } from '../../../../src/conversation/model/vocabulary.js';
import { Deferred } from '../../../../src/async/deferred.js';
import { formatBytes } from '../../../../src/text/format.js';
import { type Locale, str } from '../../../../src/text/locale.js';
import { lazyView } from './lazy-view.js';
import { note } from './note.js';
import type { StepTextOptions } from './step-text-options.js';
import { jsonOrTextView, textView } from './text-view.js';
import { toolInputView } from './tool-input-view.js';
import { stateSentence } from './wording.js';

export type { ShownText } from './step-text-options.js';

const INLINE_MARKUP = /[`*~]/g;

const fullTextCode = new Deferred(() => import('./full-text.js'));

function defaultView({ node, side, highlight }: StepTextOptions, text: string): unknown {
  const format = formatOf(node.kind, side);
  if (format === 'input') return toolInputView(node.name, text, { highlight });
  if (format === 'output') return jsonOrTextView(text, { highlight });
  if (format === 'prose' || !highlight) return textView(text, { highlight, prose: true });
  // Search saw this reply without its Markdown signs. They are shown here, so a hit must be found across them.
  return guard([text, highlight], () =>
    textView(text, { highlight: seeingThrough(highlight, INLINE_MARKUP, () => ''), prose: true }),
  );
}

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

function clipSentence({ locale, shown }: StepTextOptions, bytes?: number): string {
  const clipped = bytes
    ? locale.msg(str`Clipped: the preview is the start of ${formatBytes(locale, bytes)}.`)
    : locale.msg('Clipped: the preview is only the start.');
  return shown.fetchFiles
    ? clipped
    : `${clipped} ${locale.msg('The full text needs OAP, and this is a saved document.')}`;
}

class StepText extends AsyncDirective {
  #options!: StepTextOptions;
  /** The text that the reader asked to see in full. */
  #fullKey?: string;

  get #key(): string {
    const { shown, node, side } = this.#options;
    return JSON.stringify([shown.conversation.id, node.id, side]);
  }

  #showFull(isShown: boolean): void {
    if (this.#options.full) return this.#options.full.show(isShown);
    this.#fullKey = isShown ? this.#key : undefined;
    this.setValue(this.render(this.#options));
  }

  render(options: StepTextOptions) {
    this.#options = options;
    const { locale, shown, node, side, frame = ({ view, mark }) => [view, mark], empty = nothing } = options;
    const { draw = (text: string) => defaultView(options, text) } = options;
    const { text, state, bytes } =
      side === 'text' ? node : { text: node.result, state: node.result_state, bytes: node.result_bytes };
    const sentence = stateSentence(locale, state, bytes);
    const isPreview = isClipped(text, bytes);
    const preview = html`${sentence ? note(sentence) : nothing}${text ? frame({ text, bytes, isPreview, view: draw(text) }) : sentence ? nothing : empty}`;
    if (!isPreview) return html`<div class="step-text">${preview}</div>`;

    const position = shown.fetchFiles && positionOf(node, side);
    const isFull = position && (options.full?.isShown ?? this.#fullKey === this.#key);
    const toggle = position
      ? html`<button
          type="button"
          title=${downloadSize(locale, shown, position)}
          @click=${() => this.#showFull(!isFull)}
        >
          ${isFull ? locale.msg('Show the preview') : locale.msg('Full text')}
        </button>`
      : nothing;
    const content = isFull
      ? lazyView(locale, fullTextCode, ({ fullText }) => fullText({ ...options, draw, frame }, position, preview))
      : preview;
    return html`<div class="step-text">${note(clipSentence(options, bytes), toggle)}${content}</div>`;
  }
}

/**
 * A step's text or result. It says so when that is clipped, withheld or unavailable, and a clipped one has a button
 * that fetches all of it from the stored file.
 */
export const stepText = directive(StepText);
