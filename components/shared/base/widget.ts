import type { CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { parseEndpoint, parseTimeZone } from '../../../src/inputs/parse.js';
import { clientFor, type OapClient } from '../../../src/oap/client.js';
import type { Locale } from '../../../src/text/locale.js';
import { keepKeysFromHost } from '../host/own-keys.js';
import { watchPrinting } from '../host/printing.js';
import { releaseFields } from '../host/release-fields.js';
import { Surroundings } from '../host/surroundings.js';
import { frameStyles } from '../ui/frame-styles.js';
import type { ErrorInfo, Status } from './events.js';
import { InputsElement } from './inputs-element.js';
import { keepFocusIn } from './keep-focus.js';
import { joinRetries } from './retry.js';
import { unlessInvalid } from './settings.js';
import { StatusController } from './status-controller.js';
import { controlsShowRange } from './under-controls.js';

/**
 * The base of every widget. A subclass fetches with one or more `LoadController`s and draws with `renderFrame`.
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
export abstract class Widget<Data = unknown> extends InputsElement {
  static override styles: CSSResultGroup = frameStyles;

  /** Replaces the widget's own heading. */
  @property() heading?: string | null;

  /** @internal */
  readonly surroundings: Surroundings = new Surroundings(this);
  /** @internal */
  readonly statusController: StatusController = new StatusController(this);

  /** `idle`, `loading`, `streaming`, `ready`, `empty` or `error`. Also a CSS custom state. */
  get status(): Status {
    return this.statusController.current.status;
  }

  /** `{code, message}` while the status is `error`, else null. */
  get error(): ErrorInfo | null {
    return this.statusController.current.error;
  }

  /** What the widget shows, or null. */
  get data(): Data | null {
    return this.statusController.loaders.every(({ isCurrent }) => isCurrent) ? (this.readData() ?? null) : null;
  }

  /** Asks again. What is on screen stays until the answer comes, and stays if it fails. */
  reload(): void {
    for (const loader of this.statusController.loaders) loader.reload();
  }

  /**
   * One tick of `refresh`, for a host with its own timer. Unlike `reload()`, it keeps the status, lets a load that is
   * under way finish, and downloads a conversation only if it has changed.
   */
  refreshNow(): void {
    for (const loader of this.statusController.loaders) loader.refreshNow();
  }

  /** Builds `data` from what has loaded, and changes nothing. Undefined while there is no result. */
  protected abstract readData(): Data | undefined;

  /** Must not throw, even for an attribute that cannot be read: it also heads the error. */
  protected abstract defaultHeading(): string;

  /** @internal */
  get shownHeading(): string {
    return this.heading || this.defaultHeading();
  }

  /** @internal */
  get locale(): Locale {
    return this.surroundings.locale;
  }

  /** @internal The validated `time-zone`: an IANA name, or undefined for the browser's. */
  get zone(): string | undefined {
    return unlessInvalid(() => parseTimeZone(this.timeZone));
  }

  /** @internal */
  get seesRangeElsewhere(): boolean {
    return controlsShowRange(this.inputs);
  }

  /** @internal */
  get client(): OapClient {
    const endpoint = parseEndpoint(this.endpoint);
    return clientFor(endpoint, this.inputs.fetchFor(endpoint));
  }

  /** @internal Shows a fault in drawing as the widget's error, so that it never reaches the host page. */
  crash(error: unknown): void {
    this.statusController.crash(error);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    watchPrinting('draw', () => this.#updateNow(), this.surroundings.connection);
    joinRetries(this, this.surroundings.connection);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A widget that was only moved keeps its focus.
    if (!this.isConnected) releaseFields(this.renderRoot);
  }

  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    keepKeysFromHost(root);
    return root;
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override performUpdate(): void {
    const focused = this.shadowRoot?.activeElement;
    try {
      super.performUpdate();
    } catch (error) {
      this.crash(error);
    }
    if (focused && !focused.isConnected) void keepFocusIn(this.shadowRoot);
  }

  #updateNow(): void {
    if (!this.hasUpdated) return;
    this.requestUpdate();
    this.performUpdate();
  }
}
