// Shows what Copy as Markdown or Save will hand out, before it does.
import { css, html, nothing, render } from 'lit';
import { indentJson } from '../../../../src/conversation/content/json-indent.js';
import { titleOf } from '../../../../src/conversation/excerpt/names.js';
import { describeExcerpt } from '../../../../src/conversation/excerpt/wording.js';
import { countSteps } from '../../../../src/conversation/model/vocabulary.js';
import { formatBytes } from '../../../../src/text/format.js';
import { str } from '../../../../src/text/locale.js';
import { MASK } from '../../../../src/text/masking/mask.js';
import { toWidgetError } from '../../../../src/widget-error.js';
import { saveBlob } from '../../ui/download.js';
import { ALERT, DOWNLOAD, icon, INFO } from '../../ui/icons.js';
import { renderMessage, renderWaiting } from '../../ui/messages.js';
import { copyButton } from '../content/copy-button.js';
import { openPopup } from '../../ui/popup.js';
import type { ViewHost, ViewInputs } from '../conversation-view.js';
import { conversationFile, conversationMarkdown } from './export-code.js';

/** More text than this would stall the page to lay out. */
const MAX_SHOWN_LENGTH = 60_000;

const previewStyles = css`
  .popup[role='dialog'] {
    display: flex;
    flex-direction: column;
    gap: 8px;
    width: min(56em, 100vw - 24px);
    max-height: min(44em, 100vh - 24px);
    padding: 12px 16px;
  }
  .popup[role='dialog'] p {
    display: flex;
    align-items: flex-start;
    gap: 6px;
    margin: 0;
  }
  .popup[role='dialog'] .unmasked {
    color: var(--_danger);
  }
  .popup[role='dialog'] pre {
    min-height: 3em;
    margin: 0;
    padding: 8px 10px;
    overflow: auto;
    border-radius: 4px;
    background: var(--_tint);
    font: 0.92em/1.45 var(--_mono);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .popup[role='dialog'] footer {
    display: flex;
    justify-content: flex-end;
    gap: 8px;
  }
  .popup[role='dialog'] footer button:last-child {
    padding-inline: 12px;
    border-color: var(--_accent);
    background: var(--_selected);
    color: var(--_text);
    font-weight: 600;
  }
`;

interface Outgoing {
  blob: Blob;
  /** Its start, or all of it. */
  shownText: string;
  isCut: boolean;
  /** The button that hands it out. */
  action: unknown;
}

/** Counted by step, as the views do: a file or a text repeats some words, as in a label or a call's first line. */
async function countMasksIn({ shown, conversation, excerpt }: ViewInputs): Promise<number> {
  const goesOut = (step: number) => (step < 0 ? titleOf(conversation, excerpt) !== '' : excerpt?.has(step) !== false);
  return (await shown.maskedSteps()).reduce((sum, { step, count }) => sum + (goesOut(step) ? count : 0), 0);
}

async function prepareMarkdown(inputs: ViewInputs): Promise<Outgoing> {
  const { conversation, excerpt, locale } = inputs;
  const text = await conversationMarkdown(conversation, excerpt, inputs);
  return {
    blob: new Blob([text]),
    shownText: text.slice(0, MAX_SHOWN_LENGTH),
    isCut: text.length > MAX_SHOWN_LENGTH,
    action: copyButton(locale, text, locale.msg('Copy')),
  };
}

async function prepareFile({ conversation, excerpt, locale }: ViewInputs, close: () => void): Promise<Outgoing> {
  const blob = await conversationFile(conversation, excerpt);
  const start = await blob.slice(0, MAX_SHOWN_LENGTH).text();
  const save = () => {
    const name = titleOf(conversation, excerpt) || conversation.id;
    saveBlob(blob, name, excerpt ? 'excerpt.asz.view.json' : 'asz.view.json');
    close();
  };
  return {
    blob,
    shownText: indentJson(start) ?? start,
    isCut: blob.size > MAX_SHOWN_LENGTH,
    action: html`<button @click=${save}>${icon(DOWNLOAD)}${locale.msg('Save')}</button>`,
  };
}

function renderOutgoing(
  { locale, conversation, excerpt }: ViewInputs,
  { blob, shownText, isCut }: Outgoing,
  masks: number,
) {
  const part = describeExcerpt(locale, conversation, excerpt) ?? countSteps(locale, conversation.stepCount);
  const marked = shownText.split(MASK).map((text, index) => [index > 0 ? html`<mark>${MASK}</mark>` : nothing, text]);
  const isMasked = conversation.outlet.masks;
  return html`<p class="muted">${part} · ${formatBytes(locale, blob.size)}</p>
    <p class=${isMasked ? '' : 'unmasked'} role="status">
      ${icon(isMasked ? INFO : ALERT)}
      <span>
        <strong>
          ${isMasked ? locale.msg(str`Secrets masked in these steps: ${locale.number(masks)}.`) : locale.msg('Masking is off.')}
        </strong>
        ${locale.msg('Masking finds known shapes only, so read this before you share it.')}
      </span>
    </p>
    <pre dir="ltr" tabindex="0" role="group" aria-label=${locale.msg('What will go out')}>${marked}</pre>
    ${isCut ? html`<p class="muted">${locale.msg('Only the start is shown.')}</p>` : nothing}`;
}

export async function openPreview(
  host: ViewHost,
  inputs: ViewInputs,
  opener: HTMLElement,
  format: 'markdown' | 'file',
): Promise<void> {
  const { msg } = inputs.locale;
  const dialog = openPopup(host.element, opener, 'dialog', previewStyles);
  const close = () => dialog.hidePopover();
  const show = (content: unknown, action?: unknown) =>
    render(
      html`<strong class="heading">${opener.ariaLabel}</strong>
        ${content}
        <footer><button @click=${close}>${msg('Close')}</button>${action}</footer>`,
      dialog,
    );
  show(renderWaiting(msg('Loading…')));
  dialog.querySelector('button')!.focus({ preventScroll: true });
  try {
    const outgoing = await (format === 'file' ? prepareFile(inputs, close) : prepareMarkdown(inputs));
    show(renderOutgoing(inputs, outgoing, await countMasksIn(inputs)), outgoing.action);
  } catch (error) {
    show(renderMessage(toWidgetError(error).describe(inputs.locale)));
  }
}
