import { html, nothing, type TemplateResult } from 'lit';
import { formatInstant } from '../../../src/text/format.js';
import { str, type Locale } from '../../../src/text/locale.js';
import type { WidgetError } from '../../../src/widget-error.js';
import { ALERT, icon } from './icons.js';

const HOUR_MS = 3_600_000;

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
  /** When the widget will try again by itself. */
  nextTryMs?: number;
  timeZone?: string;
  actions: unknown;
}

export function renderFailure({
  locale,
  failure,
  keepsData,
  loadedMs,
  nextTryMs,
  timeZone,
  actions,
}: FailureView): TemplateResult {
  const loaded = loadedMs && formatInstant(locale, loadedMs, timeZone);
  const age = loaded ? locale.msg(str`Showing data from ${loaded}.`) : locale.msg('What is shown is incomplete.');
  // A bad input gets no time, since a retry cannot fix it. The time is outside the alert, so as not to be read aloud again.
  const nextTry = failure.code !== 'bad-input' && nextTryMs && describeNextTry(locale, nextTryMs, timeZone);
  return html`<div class="message failure ${keepsData ? 'banner' : ''}" part="message error">
    ${icon(ALERT)}
    <p>
      <span role="alert">${failure.describe(locale)} ${keepsData ? html`<strong>${age}</strong>` : nothing}</span>
      ${nextTry ? html`<span class="muted">${nextTry}</span>` : nothing}
    </p>
    ${actions}
  </div>`;
}

function describeNextTry(locale: Locale, atMs: number, timeZone?: string): string {
  const time = formatInstant(locale, atMs, timeZone, atMs - Date.now() < HOUR_MS ? 'second' : 'minute');
  return locale.msg(str`Next try: ${time}`);
}
