import { html, nothing } from 'lit';
import type { Entity } from '../../../src/oap/queries.js';
import type { Sheet } from '../../../src/picture/frame.js';
import type { Cell } from '../../../src/text/csv.js';
import type { Widget } from '../base/widget.js';
import { FILE_FAILED, saveBlob, saveCsv } from '../ui/download.js';
import { CHECK, COPY, DOWNLOAD, icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { sheetOf, toPng } from './picture.js';

const IMAGE = 'M2.5 3h11v10h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3M10.5 6v.1';
/** How long the menu stays open to say that it copied. */
const COPIED_MS = 900;

export interface Exports {
  /** Of the files, without the extension. */
  name: string;
  draw(sheet: Sheet): string;
  /** The headings, then the data. */
  csvRows?: () => Iterable<Cell[]>;
}

/** Whose numbers they are, then the heading. */
export const fileNameOf = ({ shownHeading }: Widget, { serviceName, serviceInstanceName }: Entity) =>
  [serviceName, serviceInstanceName, shownHeading].join(' ');

export function openExportMenu(widget: Widget, opener: HTMLElement, exports: Exports): void {
  const { locale } = widget;
  const { msg } = locale;
  const { name, csvRows } = exports;
  const sheet = sheetOf(widget);
  const drawPng = async () => toPng(exports.draw(sheet));
  let isCopied = false;
  let failure = '';

  const attempt = async (work: () => Promise<unknown>, ifFailed: string) => {
    failure = await work().then(
      () => '',
      () => ifFailed,
    );
    redraw();
  };

  // Safari allows the write only during the click, so it gets a promise of the picture.
  const copy = async (menu: HTMLElement) => {
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': drawPng() })]);
    isCopied = true;
    setTimeout(() => menu.isConnected && menu.hidePopover(), COPIED_MS);
  };

  const renderItems = (menu: HTMLElement) => {
    const saveItem = (format: 'png' | 'csv', label: string, save: () => Promise<void>) => {
      const saveAndClose = () => save().then(() => menu.isConnected && menu.hidePopover());
      return html`<button role="menuitem" class=${format} @click=${() => attempt(saveAndClose, FILE_FAILED(locale))}>
        ${icon(format === 'png' ? IMAGE : DOWNLOAD)}${label}
      </button>`;
    };
    const copyFailed = msg('This page may not copy images. Save the image instead.');
    // Pages on plain http have no clipboard.
    const copyItem = isSecureContext
      ? html`<button role="menuitem" aria-live="polite" @click=${() => attempt(() => copy(menu), copyFailed)}>
          ${icon(isCopied ? CHECK : COPY)}${isCopied ? msg('Copied') : msg('Copy image')}
        </button>`
      : nothing;
    return [
      copyItem,
      saveItem('png', msg('Save image'), async () => saveBlob(await drawPng(), name, 'png')),
      csvRows ? saveItem('csv', msg('Download CSV'), () => saveCsv({ name, rows: csvRows() })) : nothing,
      failure ? html`<p role="menuitem" aria-disabled="true"><span role="alert">${failure}</span></p>` : nothing,
    ];
  };
  const redraw = openMenu(widget, opener, renderItems);
}
