import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { INPUT_ATTRIBUTES, type InputName } from '../../../src/inputs/names.js';
import {
  normalizeEndpoint,
  parseEndpoint,
  parseKeyword,
  parseName,
  parseRefreshMs,
  parseTimeZone,
} from '../../../src/inputs/parse.js';
import type { Locale } from '../../../src/text/locale.js';
import { nextFrame, queueLightWork } from '../../../src/async/scheduler.js';
import { clientFor, type OapClient } from '../../../src/oap/client.js';
import { toWidgetError, type WidgetError } from '../../../src/widget-error.js';
import { emit, type ErrorInfo, type Status } from './events.js';
import { frameStyles } from '../ui/frame-styles.js';
import { offerResult, takeResult, type Likeness } from './handover.js';
import type { Theme } from '../host/host-page.js';
import { InputsElement } from './inputs-element.js';
import { Loader, type Run } from './loader.js';
import { renderFailure, renderMessage, renderWaiting } from '../ui/messages.js';
import { isPrinting, watchPrinting } from '../host/printing.js';
import { Surroundings } from '../host/surroundings.js';

export type { Run };

interface Inputs extends Likeness {
  range: string;
}

const EXACT_INPUTS: InputName[] = ['service', 'instance', 'tool', 'conversation', 'conversationInstance'];
const failedWidgets = new Set<{ error: ErrorInfo | null; reload(): void }>();

/** Hosts bind single keys to shortcuts, and cannot tell that ours come from a field in a shadow root. */
function keepOwnKeys(event: Event): void {
  const { key, ctrlKey, metaKey, defaultPrevented, target } = event as KeyboardEvent;
  const isTyping =
    (target as Element).matches('input,select,textarea') && !ctrlKey && !metaKey && key !== 'Tab' && key !== 'Escape';
  if (isTyping || defaultPrevented) event.stopPropagation();
}

/**
 * What every widget has: loading, status, errors, theme, language and the frame. A subclass says what to load
 * and how to show it.
 * @fires oap-status - The status changed. `detail` is `{status, error}`.
 * @csspart frame - The box around the widget.
 * @csspart header - The row with the heading and the buttons.
 * @csspart message - What stands in for content while loading, when empty or after a failure.
 * @csspart error - The message after a failure.
 * @cssprop --oap-height - The height, where the host's layout gives none.
 * @cssprop --oap-background - The frame's background. By default the page shows through.
 * @cssprop --oap-surface-color - The background of tooltips, menus and table heads.
 * @cssprop --oap-text-color - Text. By default it is inherited.
 * @cssprop --oap-muted-color - Secondary text.
 * @cssprop --oap-border-color - The frame and the controls' borders.
 * @cssprop --oap-grid-color - Grid lines.
 * @cssprop --oap-accent-color - Selection and focus.
 * @cssprop --oap-danger-color - Failures.
 * @cssprop --oap-warning-color - Warnings.
 * @cssprop --oap-success-color - Successes and added lines.
 * @cssprop --oap-mark-color - The background of search hits.
 * @cssprop --oap-radius - The frame's corners. Default `6px`.
 * @cssprop --oap-font-size - Default `13px`. The font itself is inherited.
 * @cssprop --oap-monospace-font - The font of code and ids.
 */
export abstract class Widget<Result, Data = Result> extends InputsElement {
  static override styles: CSSResultGroup = frameStyles;

  /** Replaces the widget's own heading. */
  @property() heading?: string | null;

  /** The shared inputs that `load` depends on, beside `endpoint` and `fetch`. A change to one loads anew. */
  protected abstract readonly reads: readonly InputName[];
  /** The validated `time-zone`: an IANA name, or undefined for the browser's. */
  protected zone?: string;

  readonly #internals = this.attachInternals();
  readonly #surroundings = new Surroundings(this);
  readonly #loader = new Loader<Result>(
    (run) => this.#load(run),
    () => this.#loaderChanged(),
  );
  #loadedFor?: Inputs;
  #status: Status = 'idle';
  #error: ErrorInfo | null = null;
  #changes = 0;
  #hasContent = false;
  #forcedTheme?: Theme;

  /** `idle`, `loading`, `streaming`, `ready`, `empty` or `error`. Also a CSS custom state. */
  get status(): Status {
    return this.#isOutdated() ? 'loading' : this.#status;
  }

  /** `{code, message}` while the status is `error`, else null. */
  get error(): ErrorInfo | null {
    return this.#isOutdated() ? null : this.#error;
  }

  /** What the widget shows, or null. */
  get data(): Data | null {
    return this.result === undefined || this.#loader.isStandIn || this.#isOutdated() ? null : this.toData(this.result);
  }

  /** Asks again. What is on screen stays until the answer comes, and stays if it fails. */
  reload(): void {
    if (!this.isConnected) return;
    if (this.#isOutdated()) this.#restart('reload');
    else void this.#loader.start('reload');
  }

  /** Resolves to undefined when nothing to show is selected. Throws a `WidgetError` for a failure or a bad input. */
  protected abstract load(run: Run<Result>): Promise<Result | undefined>;
  protected abstract toData(result: Result): Data;
  /** Must not throw, even for an attribute that cannot be read: it also heads the error. */
  protected abstract defaultHeading(): string;
  protected abstract renderContent(result: Result): unknown;

  /** The values of the widget's own attributes that `load` depends on. */
  protected ownInputs(): unknown[] {
    return [];
  }

  /** Throws for an input that cannot be read but that `load` does not depend on. */
  protected checkInputs?(): void;
  protected isEmpty?(result: Result): boolean;
  /** Resolves when what `updated` began to draw is on screen, for drawing that waits for a library or a frame. */
  protected drawn?(): Promise<unknown> | undefined;
  protected renderSubheading?(result: Result): unknown;
  protected renderActions?(result: Result): unknown;
  /** Shown in the header while more is loading behind what is on screen. */
  protected renderProgress?(): unknown;

  /** Resolves when a new result may be shown. */
  protected turnToDraw(): Promise<void> | undefined {
    return queueLightWork();
  }

  protected renderIdle(): unknown {
    return renderMessage(this.locale.msg('Nothing is selected.'));
  }

  protected renderLoading(): unknown {
    return renderWaiting(this.locale.msg('Loading…'));
  }

  protected renderEmpty(): unknown {
    return renderMessage(this.locale.msg('No data in this range.'));
  }

  /** The buttons beside an error. */
  protected renderRecovery(): unknown {
    return html`<button @click=${this.#retry}>${this.locale.msg('Retry')}</button>`;
  }

  /** The failure, if there is one, with its buttons. With `keepsData` it is a banner above the content. */
  protected renderError(keepsData: boolean): unknown {
    const { locale, zone: timeZone } = this;
    const { failure, loadedMs, nextLoadMs: nextTryMs } = this.#loader;
    if (!failure) return nothing;
    return renderFailure({ locale, failure, keepsData, loadedMs, nextTryMs, timeZone, actions: this.renderRecovery() });
  }

  /** The latest result for the current inputs. */
  protected get result(): Result | undefined {
    return this.#loader.result;
  }

  protected get failure(): WidgetError | undefined {
    return this.#loader.failure;
  }

  protected get locale(): Locale {
    return this.#surroundings.locale;
  }

  protected get activeTheme(): Theme {
    return this.#forcedTheme ?? this.#surroundings.look.theme;
  }

  /** The classes that give a frame the theme's colours. */
  protected get frameClass(): string {
    const paintsBackground = this.activeTheme !== this.#surroundings.look.inheritedTheme;
    return `frame ${this.activeTheme} ${paintsBackground ? 'own-background' : ''}`;
  }

  /** Costly painting waits until this is true, as it is for all widgets while printing. A change brings an update. */
  protected get isOnScreen(): boolean {
    return this.#surroundings.isOnScreen || isPrinting();
  }

  /** Aborted when the widget leaves the page; a new one starts when it returns. */
  protected get connection(): AbortSignal {
    return this.#surroundings.connection;
  }

  protected get client(): OapClient {
    const endpoint = parseEndpoint(this.endpoint);
    return clientFor(endpoint, this.inputs.fetchFor(endpoint));
  }

  /** Shows a fault in drawing as the widget's error, so that it never reaches the host. */
  protected crash(error: unknown): void {
    if (this.#loader.phase !== 'error' || this.result !== undefined) this.#loader.crash(error);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    watchPrinting('draw', () => this.#updateNow(), this.connection);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    const { phase, result, isStandIn } = this.#loader;
    if (this.#loadedFor && (phase === 'loaded' || isStandIn)) offerResult(this.#loadedFor, result);
    this.#loader.stop();
    this.#loadedFor = undefined;
    this.#changes++;
    failedWidgets.delete(this);
  }

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    for (const type of ['keydown', 'keypress', 'keyup']) root.addEventListener(type, keepOwnKeys);
    return root;
  }

  protected override performUpdate(): void {
    try {
      super.performUpdate();
    } catch (error) {
      this.crash(error);
    }
  }

  /** Loads start here, ahead of a subclass's `willUpdate`, so that it never sees a result for other inputs. */
  protected override shouldUpdate(): boolean {
    if (this.#isOutdated()) this.#restart('inputs');
    return this.isConnected;
  }

  protected override update(changed: PropertyValues): void {
    this.#collapseIfEmpty();
    super.update(changed);
    // The message follows the language, which can change while the failure stays.
    if (this.#error && this.#loadedStatus() === 'error') this.#publish('error');
  }

  protected override render() {
    const { locale, result } = this;
    const { failure, phase } = this.#loader;
    const heading = this.heading || this.defaultHeading();
    const keepsData = result !== undefined;
    let body: unknown = nothing;
    if (keepsData) body = this.isEmpty?.(result) ? this.renderEmpty() : this.renderContent(result);
    else if (!failure) body = phase === 'idle' ? this.renderIdle() : this.renderLoading();
    return html`<div class=${this.frameClass} part="frame" role="group" aria-label=${heading}>
      <div class="header" part="header">
        <div class="titles">
          <bdi class="heading ellipsis" title=${heading}>${heading}</bdi>
          ${keepsData && this.renderSubheading ? html`<span class="subheading muted ellipsis">${this.renderSubheading(result)}</span>` : nothing}
        </div>
        ${keepsData ? this.renderProgress?.() : nothing}
        <div class="actions">${keepsData ? this.renderActions?.(result) : nothing}</div>
      </div>
      ${this.renderError(keepsData)}
      <div class="body" ?hidden=${failure && !keepsData}>${body}</div>
    </div>`;
  }

  #updateNow(): void {
    if (!this.hasUpdated) return;
    this.requestUpdate();
    this.performUpdate();
  }

  /** Reads the inputs that `load` does not depend on, and returns the fault of the first that cannot be read. */
  #readSettings(): WidgetError | undefined {
    try {
      const theme = parseKeyword('theme', this.theme, ['auto', 'light', 'dark']);
      this.#forcedTheme = theme === 'auto' ? undefined : theme;
      this.zone = parseTimeZone(this.timeZone);
      this.#loader.refreshMs = parseRefreshMs(this.refresh);
      this.checkInputs?.();
      return undefined;
    } catch (error) {
      return toWidgetError(error);
    }
  }

  #currentInputs(): Inputs {
    const endpoint = normalizeEndpoint(this.endpoint) ?? this.endpoint;
    const { from, to, ...others } = Object.fromEntries(this.reads.map((name) => [name, this.inputs.get(name)]));
    const kind = JSON.stringify([this.localName, endpoint, others, this.ownInputs(), this.#readSettings()?.message]);
    return { kind, range: `${from}\n${to}`, fetch: this.inputs.fetchFor(endpoint) };
  }

  #isOutdated(): boolean {
    if (!this.inputs.parent) return false;
    const { kind, range, fetch } = this.#currentInputs();
    return kind !== this.#loadedFor?.kind || range !== this.#loadedFor.range || fetch !== this.#loadedFor.fetch;
  }

  #restart(reason: Run<Result>['reason']): void {
    const isNew = !this.#loadedFor;
    this.#loadedFor = this.#currentInputs();
    this.#loader.reset(isNew ? (takeResult(this.#loadedFor) as Result | undefined) : undefined);
    void this.#loader.start(reason);
    this.#loaderChanged();
  }

  async #load(run: Run<Result>): Promise<Result | undefined> {
    const fault = this.#readSettings();
    if (fault) throw fault;
    for (const name of this.reads)
      if (EXACT_INPUTS.includes(name)) parseName(INPUT_ATTRIBUTES[name], this.inputs.get(name));
    const result = await this.load(run);
    if (result !== undefined) await this.turnToDraw();
    return result;
  }

  /** One outage fails many widgets, so one click retries all that it failed. */
  #retry(): void {
    const code = this.failure?.code;
    for (const widget of [...failedWidgets]) if (widget !== this && widget.error?.code === code) widget.reload();
    this.reload();
  }

  #loadedStatus(): Status {
    const { phase, result } = this.#loader;
    if (phase !== 'loaded') return phase;
    return result !== undefined && this.isEmpty?.(result) ? 'empty' : 'ready';
  }

  #collapseIfEmpty(): void {
    const status = this.#loadedStatus();
    // While loading it stays as it was, so that the page does not jump twice.
    if (status !== 'loading') this.#hasContent = status !== 'empty' && status !== 'idle';
    if (this.hideEmpty && !this.#hasContent) this.#internals.states.add('collapsed');
    // Drawing in the frame itself would add to the turn that brought the data.
    else if (this.#internals.states.delete('collapsed')) this.#surroundings.measure(nextFrame().then(queueLightWork));
  }

  #loaderChanged(): void {
    this.requestUpdate();
    const change = ++this.#changes;
    const status = this.#loadedStatus();
    if (status === 'loading') return this.#publish(status);
    // While streaming, changes come faster than paints, and none of them may hold the status back.
    const stillHolds = () =>
      status === 'streaming' ? this.isConnected && this.#loadedStatus() === status : change === this.#changes;
    this.#whenShown().then(
      () => stillHolds() && !this.#isOutdated() && this.#publish(status),
      (error: unknown) => stillHolds() && this.crash(error),
    );
  }

  async #whenShown(): Promise<void> {
    await this.updateComplete;
    await this.#surroundings.settled();
    await this.updateComplete;
    if (this.isOnScreen && this.result !== undefined) await this.drawn?.();
  }

  #publish(status: Status): void {
    const { failure, locale } = this;
    const error = status === 'error' && failure ? { code: failure.code, message: failure.describe(locale) } : null;
    if (status === this.#status && error?.message === this.#error?.message) return;
    this.#internals.states.delete(this.#status);
    this.#internals.states.add(status);
    this.#status = status;
    this.#error = error;
    if (error) failedWidgets.add(this);
    else failedWidgets.delete(this);
    // A listener may change inputs, which must not happen in the middle of an update.
    queueMicrotask(() => emit(this, 'oap-status', { status, error }));
  }
}
