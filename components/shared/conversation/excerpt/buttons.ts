// The buttons that choose, copy and save an excerpt. What they open is loaded on the first click.
import type { TemplateResult } from 'lit';
import { Deferred } from '../../../../src/async/deferred.js';
import type { TimeRange } from '../../../../src/time/range.js';
import { COPY, DOWNLOAD, SCISSORS } from '../../ui/icons.js';
import { lazyButton } from '../../ui/lazy-button.js';
import type { ViewHost, ViewInputs } from '../conversation-view.js';

const MENU_CODE = new Deferred(() => import('./menu.js'));
const PREVIEW_CODE = new Deferred(() => import('./preview.js'));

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
  const look = { label: inputs.locale.msg('Make an excerpt'), path: SCISSORS };
  return lazyButton(inputs.locale, { ...look, popup: 'menu' }, MENU_CODE, ({ openExcerptMenu }, button) =>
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
  return lazyButton(inputs.locale, { ...look, popup: 'dialog', isEnabled }, PREVIEW_CODE, ({ openPreview }, button) =>
    openPreview(host, inputs, button, format),
  );
}
