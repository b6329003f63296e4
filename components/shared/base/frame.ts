import { html, nothing, type TemplateResult } from 'lit';
import { canRetryHelp } from '../../../src/widget-error.js';
import { renderFailure, renderMessage, renderQuietFailure, renderStaleMark, renderWaiting } from '../ui/messages.js';
import { retryAll } from './retry.js';
import { themeClasses } from './settings.js';
import { controlsOver, controlsShowFailure } from './under-controls.js';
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
  const loader = widget.statusController.failedLoader;
  const isQuiet = controlsShowFailure(widget.inputs, loader?.failure);
  const showsOnlyError = !hasContent && !!loader;
  const body = hasContent ? parts.content : showsOnlyError ? nothing : renderPlaceholder(widget, parts);
  const classes = `frame ${themeClasses(widget)}${widget.frameless ? ' frameless' : ''}`;
  return html`<div class=${classes} part="frame" role="group" aria-label=${heading}>
    <div class="header" part="header">
      <div class="titles">
        ${widget.frameless ? nothing : html`<bdi class="heading ellipsis" title=${heading}>${heading}</bdi>`}
        ${'subheading' in parts ? html`<span class="subheading muted ellipsis" part="subheading">${parts.subheading}</span>` : nothing}
      </div>
      ${parts.progress}
      <div class="actions">
        ${isQuiet && hasContent ? renderStaleMark(failureView(widget, parts)!) : nothing}${parts.actions}
      </div>
    </div>
    ${renderError(widget, parts, isQuiet)}
    <div class="body" ?hidden=${showsOnlyError}>${body}</div>
  </div>`;
}

function failureView(widget: Widget, { content, recovery }: FrameParts) {
  const loader = widget.statusController.failedLoader;
  return (
    loader?.failure && {
      locale: widget.locale,
      timeZone: widget.zone,
      failure: loader.failure,
      keepsData: content !== undefined,
      loadedMs: loader.loadedMs,
      nextTryMs: loader.nextLoadMs,
      actions: recovery ?? renderRetryButton(widget),
    }
  );
}

function renderError(widget: Widget, parts: FrameParts, isQuiet: boolean): unknown {
  const view = failureView(widget, parts);
  if (!view) return nothing;
  if (isQuiet) return view.keepsData ? nothing : renderQuietFailure(view);
  // With a picker on the page, advice on an attribute would not be for the reader.
  const awaitsPick = view.failure.code === 'ambiguous-agent' && controlsOver(widget.inputs);
  return awaitsPick ? renderMessage(widget.locale.msg('Choose an agent')) : renderFailure(view);
}

/** Nothing where a retry cannot help. */
export function renderRetryButton(widget: Widget): unknown {
  const failure = widget.statusController.failedLoader?.failure;
  if (failure && !canRetryHelp(failure)) return nothing;
  return html`<button @click=${() => retryAll(widget, failure?.code ?? '')}>${widget.locale.msg('Retry')}</button>`;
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
