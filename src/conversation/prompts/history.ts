// A request that continues a thread holds only its new messages, and the provider holds the rest. Its history is that
// of the call it continues, then that call's reply, then its own messages.
import { WidgetError } from '../../widget-error.js';
import { asObject, asString, parseJson } from '../content/json-value.js';
import { isStoredFault } from '../files/failures.js';
import type { FileLoader } from '../files/file-loader.js';
import type { Conversation } from '../model/conversation.js';
import type { ConversationNode } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';
import { bodyPosition, loadBody } from './call-prompts.js';
import { type Entry, loadEntries, loadManifestData, readEntry } from './history-digests.js';
import { type Message, readAnthropicMessage } from './messages.js';
import type { PromptRequest } from './shapes.js';

/** A call's whole prompt, or the part of it that its own request holds. */
export interface History {
  /** With all the messages, and the tools and system prompt of the request that started the thread. */
  request: PromptRequest;
  /** One for each message, if the sender gave them all in one form. */
  entries?: Entry[];
  form?: string;
  /** A later request of the thread had a system prompt of its own, so the one in force is not known. */
  isSystemUnknown: boolean;
  /** OAP masked the system prompt or the tool definitions. */
  masked: boolean;
}

export interface Reply {
  message: Message;
  entry?: Entry;
  form?: string;
}

const MAX_MESSAGES = 65_536;

/** A missing or damaged file leaves a history unknown. A failed download is thrown, since it can be retried. */
export function unknownIfLost(error: unknown): undefined {
  if (error instanceof WidgetError && isStoredFault(error)) return undefined;
  throw error;
}

/** Reads the histories of one conversation's calls. Two calls of one thread share the work. */
export class HistoryReader {
  readonly #loader: FileLoader;
  readonly #conversation: Conversation | undefined;
  readonly #own = new Map<string, History | undefined>();
  readonly #replies = new Map<string, Reply | undefined>();

  /** @param conversation Without it, no thread is followed. */
  constructor(loader: FileLoader, conversation?: Conversation) {
    this.#loader = loader;
    this.#conversation = conversation;
  }

  /** What a call's own request holds. Undefined if it was not captured, or has no known shape. */
  async own(call: ConversationNode): Promise<History | undefined> {
    const position = bodyPosition(call, 'request');
    const key = JSON.stringify(position);
    if (!position || this.#own.has(key)) return this.#own.get(key);
    const { prompt: request, masked } = await loadBody(this.#loader, position);
    if (request.kind !== 'request') return undefined;
    const { history_form, system } = await loadManifestData(this.#loader, position);
    const listed = await loadEntries(this.#loader, position).catch(unknownIfLost);
    const entries = listed?.length === request.messages.length ? listed : undefined;
    const isSystemUnknown = request.continuesThread && system !== undefined;
    const own = { request, entries, form: asString(history_form), isSystemUnknown, masked };
    this.#own.set(key, own);
    return own;
  }

  /** The message that a call produced. */
  async reply(call: ConversationNode): Promise<Reply | undefined> {
    const position = bodyPosition(call, 'response');
    if (!position || this.#replies.has(call.id)) return this.#replies.get(call.id);
    const { role = 'assistant', content } = asObject(parseJson((await loadBody(this.#loader, position)).text));
    const { reply: entry, history_form } = await loadManifestData(this.#loader, position);
    const reply = Array.isArray(content)
      ? { message: readAnthropicMessage({ role, content }), entry: readEntry(entry), form: asString(history_form) }
      : undefined;
    this.#replies.set(call.id, reply);
    return reply;
  }

  /** The call whose thread this one continues: the earlier one in its stream whose response it names. */
  async continued(call: ConversationNode): Promise<ConversationNode | undefined> {
    const [conversation, own] = [this.#conversation, await this.own(call)];
    const step = conversation?.indexOf(call.id) ?? -1;
    if (!conversation || step < 0 || !own?.request.continuesThread) return undefined;
    const { thread } = await loadManifestData(this.#loader, bodyPosition(call, 'request')!);
    const wanted = asObject(thread).previous ?? asObject(own.request.settings.thread).previous_message_id;
    const ordered = conversation.stepsOf(conversation.steps.stream[step]);
    for (let rank = conversation.rankOf(step) - 1; rank >= 0 && wanted; rank--) {
      const earlier = conversation.is(ordered[rank], StepFlag.hasPrompt) ? conversation.node(ordered[rank]) : undefined;
      const position = earlier && bodyPosition(earlier, 'response');
      if (position && (await loadManifestData(this.#loader, position)).call === wanted) return earlier;
    }
    return undefined;
  }

  /** A call's whole history. Undefined if a call, a reply or a file on the way is missing, or the sender counted otherwise. */
  async whole(call: ConversationNode): Promise<History | undefined> {
    const history = await this.#walk(call).catch(unknownIfLost);
    const expected = call.attrs?.history_messages;
    return expected === undefined || expected === history?.request.messages.length ? history : undefined;
  }

  /** Each call continues an earlier one, so the walk ends. */
  async #walk(call: ConversationNode): Promise<History | undefined> {
    const last = await this.own(call);
    if (!last?.request.continuesThread) return last;
    const stretches: { messages: Message[]; entries?: Entry[]; form?: string }[] = [];
    let [own, at, count, isSystemUnknown] = [last, call, 0, false];
    for (;;) {
      stretches.unshift({ ...own, messages: own.request.messages });
      isSystemUnknown ||= own.isSystemUnknown;
      if (!own.request.continuesThread) break;
      const earlier = await this.continued(at);
      const [earlierOwn, reply] = earlier ? [await this.own(earlier), await this.reply(earlier)] : [];
      if (!earlier || !earlierOwn || !reply || (count += own.request.messages.length + 1) > MAX_MESSAGES) return;
      stretches.unshift({ messages: [reply.message], entries: reply.entry && [reply.entry], form: reply.form });
      [own, at] = [earlierOwn, earlier];
    }
    const hasEntries = stretches.every(({ entries, form }) => entries && form === last.form);
    const messages = stretches.flatMap((stretch) => stretch.messages);
    return {
      request: { ...own.request, settings: last.request.settings, messages },
      entries: hasEntries ? stretches.flatMap(({ entries }) => entries!) : undefined,
      form: last.form,
      isSystemUnknown,
      masked: own.masked,
    };
  }
}
