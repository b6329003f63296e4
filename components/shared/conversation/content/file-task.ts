import { html } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { FileLoader, type FileSource } from '../../../../src/conversation/files/file-loader.js';
import { formatBytes } from '../../../../src/text/format.js';
import { type Locale, str } from '../../../../src/text/locale.js';
import { toWidgetError, type WidgetError } from '../../../../src/widget-error.js';
import { note, problem } from './note.js';

export interface FileTaskOptions<Result> {
  locale: Locale;
  source: FileSource;
  /** Names what is loaded. A new key or conversation starts again; a refreshed document does not. */
  key: string;
  /** Do not ask before a large download: the button that started it already gave the size. */
  confirmed?: boolean;
  run: (loader: FileLoader) => Promise<Result>;
  draw: (result: Result) => unknown;
  /** Shown below the progress or the failure, until there is a result. */
  meanwhile?: unknown;
}

type State =
  | { name: 'loading'; loadedBytes?: number; totalBytes?: number }
  | { name: 'asking'; maxBytes: number; proceed: () => void }
  | { name: 'cancelled' }
  | { name: 'failed'; failure: WidgetError }
  | { name: 'done'; result: unknown };

/** Failures that get no Retry button, since trying again cannot help. */
const FINAL_CODES = ['files-need-oap', 'not-captured', 'body-withheld', 'body-too-large', 'file-too-large'];
const PROGRESS_INTERVAL_MS = 100;

class FileTask extends AsyncDirective {
  #options?: FileTaskOptions<unknown>;
  #state: State = { name: 'loading' };
  #running?: AbortController;

  render(options: FileTaskOptions<unknown>) {
    const isNew = options.key !== this.#options?.key || options.source.owner !== this.#options.source.owner;
    this.#options = options;
    if (isNew) this.#start();
    return this.#view();
  }

  protected override disconnected(): void {
    this.#running?.abort();
  }

  protected override reconnected(): void {
    if (this.#state.name !== 'loading' && this.#state.name !== 'asking') return;
    this.#start();
    this.#show(this.#state);
  }

  #start(): void {
    this.#running?.abort();
    this.#state = { name: 'loading' };
    if (!this.isConnected) return;
    const { signal } = (this.#running = new AbortController());
    const show = (state: State) => void (signal.aborted || this.#show(state));
    const { source, run, confirmed } = this.#options!;
    let shownMs = -Infinity;
    const onProgress = (loadedBytes: number, totalBytes: number) => {
      if (loadedBytes < totalBytes && performance.now() < shownMs + PROGRESS_INTERVAL_MS) return;
      shownMs = performance.now();
      show({ name: 'loading', loadedBytes, totalBytes });
    };
    // If the task is aborted while it asks, this promise never settles, so the run goes no further.
    const ask = async (maxBytes: number) => {
      await new Promise<void>((proceed) => show({ name: 'asking', maxBytes, proceed }));
      show({ name: 'loading' });
    };
    // It starts after the render that asked for it, since a directive cannot set its value during one.
    Promise.resolve()
      .then(() => run(new FileLoader(source, { signal, onProgress, confirm: confirmed ? undefined : ask })))
      .then((result) => show({ name: 'done', result }))
      .catch((error: unknown) => signal.aborted || show({ name: 'failed', failure: toWidgetError(error) }));
  }

  #show(state: State): void {
    this.#state = state;
    this.setValue(this.#view());
  }

  /** The button is about to go, so the focus moves to what replaces it. */
  #button(label: string, act: () => void) {
    const onClick = ({ currentTarget }: Event) => {
      (currentTarget as Element).closest<HTMLElement>('.file-task')?.focus({ preventScroll: true });
      act();
    };
    return html`<button type="button" @click=${onClick}>${label}</button>`;
  }

  readonly #retry = () => {
    this.#start();
    this.#show(this.#state);
  };

  readonly #cancel = () => {
    this.#running?.abort();
    this.#show({ name: 'cancelled' });
  };

  #view() {
    const { name } = this.#state;
    const meanwhile = name === 'done' ? undefined : this.#options!.meanwhile;
    return html`<div class="file-task" tabindex="-1" data-state=${name}>${this.#content()}${meanwhile}</div>`;
  }

  #content(): unknown {
    const { locale, draw } = this.#options!;
    const state = this.#state;
    const size = (bytes: number) => formatBytes(locale, bytes);
    switch (state.name) {
      case 'done':
        return draw(state.result);
      case 'asking':
        return note(
          locale.msg(str`This needs up to ${size(state.maxBytes)} of stored files.`),
          this.#button(locale.msg('Download'), state.proceed),
        );
      case 'cancelled':
        return note(locale.msg('The download was cancelled.'), this.#button(locale.msg('Retry'), this.#retry));
      case 'failed': {
        const message = state.failure.describe(locale);
        if (FINAL_CODES.includes(state.failure.code)) return note(message);
        return problem(message, this.#button(locale.msg('Retry'), this.#retry));
      }
      case 'loading': {
        const { loadedBytes = 0, totalBytes } = state;
        const text = totalBytes
          ? locale.msg(str`Loading stored files: ${size(loadedBytes)} of ${size(totalBytes)}`)
          : locale.msg('Loading…');
        return html`<div class="note"><span>${text}</span>${this.#button(locale.msg('Cancel'), this.#cancel)}</div>
          <progress aria-label=${text} max=${totalBytes || 1} value=${loadedBytes}></progress>`;
      }
    }
  }
}

/**
 * Loads something from a conversation's stored files for as long as it is rendered. Until it has the result it
 * shows the size question, the progress or the failure.
 */
export const fileTask = directive(FileTask) as <Result>(options: FileTaskOptions<Result>) => unknown;
