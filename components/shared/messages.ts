import { html, nothing, type TemplateResult } from 'lit';
import { formatInstant } from '../../src/format.js';
import { str, type Locale } from '../../src/locale.js';
import type { WidgetError } from '../../src/widget-error.js';
import { ALERT, icon } from './icon.js';

/** A sentence in the middle of a widget, in place of content. */
export function renderMessage(text: string, extra: unknown = nothing): TemplateResult {
  return html`<div class="message" part="message" role="status">
    <p>${text}</p>
    ${extra}
  </div>`;
}

export function renderWaiting(text: string): TemplateResult {
  return html`<div class="message" part="message">
    <span class="spinner"></span>
    <p>${text}</p>
  </div>`;
}

export interface FailureView {
  locale: Locale;
  failure: WidgetError;
  /** Data is still on screen, so the message is a banner above it. */
  keepsData: boolean;
  /** When that data arrived; undefined if it never arrived whole. */
  loadedMs?: number;
  timeZone?: string;
  actions: unknown;
}

export function renderFailure({
  locale,
  failure,
  keepsData,
  loadedMs,
  timeZone,
  actions,
}: FailureView): TemplateResult {
  const loaded = loadedMs && formatInstant(locale, loadedMs, timeZone);
  const age = loaded ? locale.msg(str`Showing data from ${loaded}.`) : locale.msg('What is shown is incomplete.');
  return html`<div class="message failure ${keepsData ? 'banner' : ''}" part="message error">
    ${icon(ALERT)}
    <p role="alert">${failure.describe(locale)} ${keepsData ? html`<strong>${age}</strong>` : nothing}</p>
    ${actions}
  </div>`;
}
