// The buttons that choose, copy and save an excerpt. What they open is loaded on the first click.
import { html, type TemplateResult } from 'lit';
import { Deferred } from '../../../../src/async/deferred.js';
import type { TimeRange } from '../../../../src/time/range.js';
import { COPY, DOWNLOAD, icon, SCISSORS } from '../../ui/icons.js';
import type { ViewHost, ViewInputs } from '../conversation-view.js';

const MENU_CODE = new Deferred(() => import('./menu.js'));
const PREVIEW_CODE = new Deferred(() => import('./preview.js'));

function lazyButton<Module>(
  { locale }: ViewInputs,
  look: { label: string; path: string; popup: 'menu' | 'dialog'; isEnabled: boolean },
  code: Deferred<Module>,
  open: (module: Module, button: HTMLElement) => unknown,
): TemplateResult {
  const onClick = async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLButtonElement;
    const module = await code.tryLoad();
    const failure = locale.msg(
      'The script for this view could not be loaded. Check the network, then reload the page.',
    );
    button.setCustomValidity(module ? '' : failure);
    if (!module) button.reportValidity();
    else if (button.isConnected) open(module, button);
  };
  return html`<button
    class="quiet opens-${look.popup}"
    title=${look.label}
    aria-label=${look.label}
    aria-haspopup=${look.popup}
    ?disabled=${!look.isEnabled}
    @click=${onClick}
  >
    ${icon(look.path)}
  </button>`;
}

/**
 * Opens the menu that makes an excerpt.
 * @param step Where the excerpt can start or end, or -1.
 * @param rangeInView Gives the times that a timeline is zoomed to, if it is.
 */
export function excerptMenuButton(
  host: ViewHost,
  inputs: ViewInputs,
  step: number,
  rangeInView?: () => TimeRange | undefined,
): TemplateResult {
  const look = { label: inputs.locale.msg('Make an excerpt'), path: SCISSORS, isEnabled: true };
  return lazyButton(inputs, { ...look, popup: 'menu' }, MENU_CODE, ({ openExcerptMenu }, button) =>
    openExcerptMenu(host, inputs, button, step, rangeInView),
  );
}

/** Copy as Markdown, or Save. Each first shows what will go out. */
export function exportButton(host: ViewHost, inputs: ViewInputs, format: 'markdown' | 'file'): TemplateResult {
  const { locale, conversation, excerpt } = inputs;
  const saveLabel = excerpt ? locale.msg('Save the excerpt as a file') : locale.msg('Save the conversation as a file');
  const look =
    format === 'file' ? { label: saveLabel, path: DOWNLOAD } : { label: locale.msg('Copy as Markdown'), path: COPY };
  const isEnabled = conversation.complete && excerpt?.stepCount !== 0;
  return lazyButton(inputs, { ...look, popup: 'dialog', isEnabled }, PREVIEW_CODE, ({ openPreview }, button) =>
    openPreview(host, inputs, button, format),
  );
}
