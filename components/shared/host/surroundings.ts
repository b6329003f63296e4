import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { ENGLISH, type Locale } from '../../../src/text/locale.js';
import { nextFrame } from '../../../src/async/scheduler.js';
import { readHostLook, watchHostLook, type HostLook } from './host-page.js';
import { localeFor } from '../../../src/text/locales.js';
import { isOnScreen, watchVisibility } from './observers.js';
import { isPrinting } from './printing.js';

/** The elements that were just connected, and have not read the page's language and theme yet. */
const arrivals = new Set<Surroundings>();

/** Keeps an element up to date with the page around it: language, theme, and whether it can be seen. */
export class Surroundings implements ReactiveController {
  locale: Locale = ENGLISH;
  look: HostLook = { lang: 'en', theme: 'light', inheritedTheme: 'light' };
  /** Aborted when the element leaves the page. */
  connection = AbortSignal.abort();
  #isInViewport = false;
  #leave?: AbortController;
  #loadingLocale?: Promise<void>;
  #measuring?: Promise<void>;

  constructor(readonly host: ReactiveControllerHost & HTMLElement) {
    host.addController(this);
  }

  /** Costly painting waits until this is true, as it always is while printing. A change updates the element. */
  get isOnScreen(): boolean {
    return this.#isInViewport || isPrinting();
  }

  hostConnected(): void {
    this.connection = (this.#leave = new AbortController()).signal;
    arrivals.add(this);
    watchHostLook(this.host, () => this.#readLook() && this.host.requestUpdate(), this.connection);
    watchVisibility(this.host, (isOnScreen) => this.#setOnScreen(isOnScreen), this.connection);
    this.measure();
  }

  hostDisconnected(): void {
    this.#leave?.abort();
    arrivals.delete(this);
    this.#isInViewport = false;
  }

  /** All new widgets read their styles before any of them renders, which costs one layout in place of one each. */
  hostUpdate(): void {
    for (const arrival of arrivals) arrival.#readLook();
  }

  /** Finds out whether it is on screen before the observer does: that reports after a paint, which would be blank. */
  measure(when = nextFrame()): void {
    this.#measuring = when.then(() => this.#setOnScreen(isOnScreen(this.host)));
  }

  /** Resolves once the translations are loaded and `isOnScreen` can be trusted. */
  async settled(): Promise<void> {
    await this.#loadingLocale;
    await this.#measuring;
  }

  #setOnScreen(isOnScreen: boolean): void {
    if (isOnScreen === this.#isInViewport) return;
    this.#isInViewport = isOnScreen;
    this.host.requestUpdate();
  }

  /** Says whether anything changed. */
  #readLook(): boolean {
    const before = JSON.stringify(this.look);
    arrivals.delete(this);
    const { lang } = (this.look = readHostLook(this.host));
    const locale = localeFor(lang);
    if (locale instanceof Promise) {
      this.#loadingLocale = locale.then((loaded) => {
        if (this.look.lang === lang) this.locale = loaded;
        this.host.requestUpdate();
      });
    } else this.locale = locale;
    return JSON.stringify(this.look) !== before;
  }
}
