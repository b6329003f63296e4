import type { ReactiveControllerHost } from 'lit';
import type { Conversation } from '../../../src/conversation/model/conversation.js';
import type { Delivery } from '../../../src/oap/delivery.js';
import { formatBytes, formatDuration } from '../../../src/text/format.js';
import { str, type Locale } from '../../../src/text/locale.js';

const SHOW_WAIT_AFTER_MS = 2000;

/** How far one download has come. OAP can be silent for a minute before it sends anything, so that wait is counted. */
export class ReadingProgress {
  /** Set once the download has started. */
  conversation?: Conversation;
  delivery?: Delivery;
  readonly #startMs = performance.now();
  readonly #ticker: ReturnType<typeof setInterval>;

  /** Updates `host` every second until `stop`. */
  constructor(host: ReactiveControllerHost) {
    this.#ticker = setInterval(() => host.requestUpdate(), 1000);
  }

  stop(): void {
    clearInterval(this.#ticker);
    this.conversation = undefined;
  }

  describe(locale: Locale): string {
    const { conversation } = this;
    if (conversation?.bytesRead) {
      const [size, read] = [formatBytes(locale, conversation.bytesRead), locale.number(conversation.stepCount)];
      const total = conversation.summary && locale.number(conversation.summary.steps);
      return total ? locale.msg(str`Read ${size}, step ${read} of ${total}`) : locale.msg(str`Read ${size}`);
    }
    if (this.delivery?.isQueued) return locale.msg('Waiting in line: OAP is busy with other conversations.');
    const waitedMs = performance.now() - this.#startMs;
    if (waitedMs < SHOW_WAIT_AFTER_MS) return locale.msg('Loading…');
    const waited = formatDuration(locale, Math.floor(waitedMs / 1000) * 1000);
    return locale.msg(str`Waiting for ${waited}. A large conversation can take a minute to start.`);
  }
}
