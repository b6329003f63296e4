import { html, nothing, type TemplateResult } from 'lit';
import { renderFailure, renderMessage, renderWaiting } from '../ui/messages.js';
import { retryAll } from './retry.js';
import { themeClasses } from './settings.js';
import type { Widget } from './widget.js';

/** What a widget puts in its frame. All are optional, and a widget with no result yet can pass none. */
export interface FrameParts {
  subheading?: unknown;
  /** Shown in the header while more is loading behind the content. */
  progress?: unknown;
  /** The header's buttons. */
  actions?: unknown;
  /** The result, or the message for an empty one. An error then becomes a banner above it. */
  content?: unknown;
  /** Replaces "Nothing is selected." */
  idle?: unknown;
  /** Replaces "Loading…" */
  loading?: unknown;
  /** Replaces the Retry button beside an error. */
  recovery?: unknown;
}

/** The box around a widget: its header, any error, and its content or what stands in for that. */
export function renderFrame(widget: Widget, parts: FrameParts = {}): TemplateResult {
  const heading = widget.shownHeading;
  const hasContent = parts.content !== undefined;
  const showsOnlyError = !hasContent && !!failedLoader(widget);
  const body = hasContent ? parts.content : showsOnlyError ? nothing : renderPlaceholder(widget, parts);
  const classes = `frame ${themeClasses(widget)}${widget.frameless ? ' frameless' : ''}`;
  return html`<div class=${classes} part="frame" role="group" aria-label=${heading}>
    <div class="header" part="header">
      <div class="titles">
        ${widget.frameless ? nothing : html`<bdi class="heading ellipsis" title=${heading}>${heading}</bdi>`}
        ${'subheading' in parts ? html`<span class="subheading muted ellipsis" part="subheading">${parts.subheading}</span>` : nothing}
      </div>
      ${parts.progress}
      <div class="actions">${parts.actions}</div>
    </div>
    ${renderError(widget, parts)}
    <div class="body" ?hidden=${showsOnlyError}>${body}</div>
  </div>`;
}

/** The failure of the widget's first failed loader, if there is one. */
export function renderError(widget: Widget, { content, recovery }: FrameParts = {}): unknown {
  const loader = failedLoader(widget);
  if (!loader?.failure) return nothing;
  return renderFailure({
    locale: widget.locale,
    timeZone: widget.zone,
    failure: loader.failure,
    keepsData: content !== undefined,
    loadedMs: loader.loadedMs,
    nextTryMs: loader.nextLoadMs,
    actions: recovery ?? renderRetryButton(widget),
  });
}

export function renderRetryButton(widget: Widget): TemplateResult {
  const retry = () => retryAll(widget, failedLoader(widget)?.failure?.code ?? '');
  return html`<button @click=${retry}>${widget.locale.msg('Retry')}</button>`;
}

/** The usual content for an empty result. */
export function renderNoData({ locale }: Widget): TemplateResult {
  return renderMessage(locale.msg('No data in this range.'));
}

function renderPlaceholder({ locale, statusController }: Widget, { idle, loading }: FrameParts): unknown {
  return statusController.loaders.some(({ status }) => status === 'loading' || status === 'streaming')
    ? (loading ?? renderWaiting(locale.msg('Loading…')))
    : (idle ?? renderMessage(locale.msg('Nothing is selected.')));
}

function failedLoader({ statusController }: Widget) {
  return statusController.loaders.find(({ failure }) => failure);
}
