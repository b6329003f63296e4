import { html, nothing, type TemplateResult } from 'lit';
import { formatInstant } from '../../../src/text/format.js';
import { str, type Locale } from '../../../src/text/locale.js';
import { canRetryHelp, type WidgetError } from '../../../src/widget-error.js';
import { ALERT, icon } from './icon.js';
import { infoButton } from './info-button.js';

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

function describeAge({ locale, loadedMs, timeZone }: FailureView): string {
  if (!loadedMs) return locale.msg('What is shown is incomplete.');
  return locale.msg(str`Last updated ${formatInstant(locale, loadedMs, timeZone)}.`);
}

/** Above data in a narrow widget, the cause shows on request. */
export function renderFailure(view: FailureView): TemplateResult {
  const { locale, failure, keepsData, nextTryMs, timeZone, actions } = view;
  // The time is outside the alert, so as not to be read aloud again.
  const nextTry = canRetryHelp(failure) && nextTryMs && describeNextTry(locale, nextTryMs, timeZone);
  const cause = failure.describe(locale);
  return html`<div class="message failure ${keepsData ? 'banner' : ''}" part="message error">
    ${icon(ALERT)}
    <p>
      <span role="alert"
        ><span class="cause">${cause}</span> ${keepsData ? html`<strong>${describeAge(view)}</strong>` : nothing}</span
      >
      ${nextTry ? html`<span class="cause muted">${nextTry}</span>` : nothing}
    </p>
    ${keepsData ? infoButton(locale, cause) : nothing} ${actions}
  </div>`;
}

/** In place of content, for a failure that the controls report. */
export function renderQuietFailure({ locale, failure, actions }: FailureView): TemplateResult {
  const cause = failure.describe(locale);
  return html`<div class="message" part="message error">
    <p class="brief">${locale.msg('Could not be loaded.')} ${infoButton(locale, cause)}</p>
    <p class="cause">${cause}</p>
    ${actions}
  </div>`;
}

/** Beside data that could not be updated, for a failure that the controls report. */
export function renderStaleMark(view: FailureView): TemplateResult {
  const label = `${view.failure.describe(view.locale)} ${describeAge(view)}`;
  return html`<span class="stale" part="error" role="img" aria-label=${label} title=${label}>${icon(ALERT)}</span>`;
}

function describeNextTry(locale: Locale, atMs: number, timeZone?: string): string {
  const time = formatInstant(locale, atMs, timeZone, atMs - Date.now() < HOUR_MS ? 'second' : 'minute');
  return locale.msg(str`Next try: ${time}`);
}
