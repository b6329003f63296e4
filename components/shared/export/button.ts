import type { TemplateResult } from 'lit';
import type { Deferred } from '../../../src/async/deferred.js';
import type { Widget } from '../base/widget.js';
import { DOWNLOAD } from '../ui/icons.js';
import { lazyButton } from '../ui/lazy-button.js';

/** A module that opens the menu for one kind of widget, and holds the code that draws it. */
type ExportCode<Shown> = Deferred<{ open(widget: Widget, button: HTMLElement, shown: Shown): void }>;

/** The header button whose menu copies and saves a picture of the widget, and any CSV file. */
export function exportButton<Shown>(widget: Widget, code: ExportCode<Shown>, shown: () => Shown): TemplateResult {
  const look = { label: widget.locale.msg('Export'), path: DOWNLOAD, popup: 'menu' } as const;
  return lazyButton(widget.locale, look, code, (module, button) => module.open(widget, button, shown()));
}
