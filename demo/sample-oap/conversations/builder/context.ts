import type { Position, Usage } from '../wire.js';
import type { Block, Message } from './body-shapes.js';

const CACHE_LIFE_MS = 3_600_000;
const CHARACTERS_PER_TOKEN = 3.6;
const CLEARED = '[Old tool result content cleared]';

export const tokensIn = (characters: number): number => Math.ceil(characters / CHARACTERS_PER_TOKEN);

export interface CapturedRequest {
  call: string;
  requestId: string;
  ref: Position;
  system: string;
  messages: Message[];
}

/** What one stream's model has been told so far, and how much of it the provider has cached. */
export class Context {
  /** Messages are replaced, never changed, so a copy of this list is a snapshot. */
  messages: Message[] = [];
  tokens: number;
  calls = 0;
  /** The previous call's request, if it was captured. */
  previous?: CapturedRequest;
  #cachedTokens = 0;
  #lastCallMs = 0;

  constructor(baseTokens: number) {
    this.tokens = baseTokens;
  }

  add(role: Message['role'], block: Block, characters: number): void {
    const earlier = this.messages.at(-1)?.role === role ? this.messages.pop()!.content : [];
    this.messages.push({ role, content: [...earlier, block] });
    this.tokens += tokensIn(characters) + 6;
  }

  /** Sends the context to the model, and says how much came from the cache. */
  send(atMs: number): Required<Pick<Usage, 'cache_read' | 'cache_write'>> {
    const cache_read = atMs - this.#lastCallMs > CACHE_LIFE_MS ? 0 : this.#cachedTokens;
    this.#cachedTokens = this.tokens;
    this.#lastCallMs = atMs;
    this.calls++;
    return { cache_read, cache_write: this.tokens - cache_read };
  }

  dropCache(): void {
    this.#cachedTokens = 0;
  }

  /** Blanks the oldest tool results, as a runtime does to put off a reset. */
  clearResults(count: number): void {
    const clear = (block: Block): Block => {
      if (block.type !== 'tool_result') return block;
      this.tokens -= tokensIn(block.content.length);
      return { ...block, content: CLEARED };
    };
    this.messages = this.messages.map((message) =>
      message.content[0].type === 'tool_result' && count-- > 0
        ? { ...message, content: message.content.map(clear) }
        : message,
    );
    this.dropCache();
  }

  /**
   * How the next request relates to the previous one, as a sender reports it: the call's attributes, and any change.
   */
  compare(system: string): { attrs: object; change?: object } {
    const { previous, messages } = this;
    const history_messages = messages.length;
    if (this.calls === 0) return { attrs: { history: 'first', history_messages } };
    if (!previous) {
      return { attrs: { history: 'unavailable', history_messages, history_reason: 'no earlier request was captured' } };
    }
    const kept = previous.messages.filter((message, index) => message === messages[index]).length;
    const changed = previous.messages.length - kept;
    const system_changed = previous.system === system ? 'no' : 'yes';
    const history = changed ? 'changed' : 'kept';
    const attrs = { history, history_from: previous.call, history_messages, history_reply: 'back', system_changed };
    if (!changed) return { attrs };
    const counts = { added: history_messages - previous.messages.length, changed, dropped: 0, kept };
    const verdicts = { cause: 'unavailable', order_changed: 'no', reply: 'back', system_changed };
    return { attrs, change: { ...counts, ...verdicts, from_call: previous.call } };
  }
}
