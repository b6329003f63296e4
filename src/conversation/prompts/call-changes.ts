// What changed from one model call to the next. Histories are compared, since a body may hold only the end of its own.
import { WidgetError } from '../../widget-error.js';
import { asNumber } from '../content/json-value.js';
import type { FileLoader } from '../files/file-loader.js';
import type { Conversation } from '../model/conversation.js';
import type { ConversationNode } from '../model/document-types.js';
import { bodyPosition } from './call-prompts.js';
import { changedSettings, compareRequests, type RequestChanges } from './compare.js';
import { loadManifestData } from './history-digests.js';
import { type History, HistoryReader, unknownIfLost } from './history.js';
import { entryOf, keyOf, markBody, type MarkedMessage, pairEntries } from './marks.js';

export interface CallComparison {
  previous: ConversationNode;
  /** Undefined when a request has no known shape, or a part of its thread is missing. */
  changes?: RequestChanges;
  /**
   * This call's messages, then the dropped ones. Kept ones that were not loaded are left out. Undefined when the
   * sender did not compare the calls, or the messages can be paired in more than one way.
   */
  messages?: MarkedMessage[];
  /** A change in the system prompt or the tool definitions could not be seen, because they are masked. */
  masked: boolean;
  isSystemUnknown?: boolean;
}

type Findings = Omit<CallComparison, 'previous'>;

const NO_TOOL_CHANGES = { added: [], removed: [], changed: [], reordered: false };

/**
 * The call whose response a request names as the one before it. Side calls, such as one that writes a title, can
 * come between the two, so the nearest call is only the fallback.
 */
async function findPrevious(loader: FileLoader, call: ConversationNode, earlier: ConversationNode[]) {
  if (earlier.length < 2) return earlier[0];
  const { previous_request: wanted } = await loadManifestData(loader, bodyPosition(call, 'request')!);
  for (const candidate of wanted ? earlier : []) {
    const position = bodyPosition(candidate, 'response');
    const response = position && (await loadManifestData(loader, position).catch(unknownIfLost));
    if (response?.request === wanted) return candidate;
  }
  return earlier[0];
}

function compareHistories(before: History, after: History, canMark: boolean): Findings {
  const hasDigests = before.entries && after.entries && before.form === after.form;
  const [from, to] = [before, after].map(({ entries, request }) =>
    hasDigests ? entries! : request.messages.map(entryOf),
  );
  const firstUnlike = from.findIndex((entry, place) => place >= to.length || keyOf(entry) !== keyOf(to[place]));
  const isSystemUnknown = before.isSystemUnknown || after.isSystemUnknown;
  const earlier = isSystemUnknown ? { ...before.request, system: after.request.system } : before.request;
  const pairing = canMark ? pairEntries(from, to) : undefined;
  return {
    changes: compareRequests(earlier, after.request, firstUnlike < 0 ? from.length : firstUnlike),
    messages: pairing && [
      ...after.request.messages.map((message, place) => ({ message, place, mark: pairing.marks[place] })),
      ...pairing.dropped.map((place) => ({ message: earlier.messages[place], place, mark: 'dropped' as const })),
    ],
    masked: before.masked || after.masked,
    isSystemUnknown,
  };
}

/** The usual case: a request goes on from the previous call, so the provider has the same tools and system prompt. */
async function compareContinued(reader: HistoryReader, previous: ConversationNode, call: ConversationNode) {
  const [before, after] = [await reader.own(previous), await reader.own(call)];
  const kept = asNumber(previous.attrs?.history_messages);
  const own = after ? markBody(after.request, call, previous) : [];
  if (!before || !after || kept === undefined || own.at(0)?.place !== kept + 1 || !own[0].mark) return undefined;
  if ((await reader.continued(call).catch(unknownIfLost))?.id !== previous.id) return undefined;
  const reply = await reader.reply(previous).catch(unknownIfLost);
  return {
    changes: {
      settings: changedSettings(before.request, after.request),
      tools: NO_TOOL_CHANGES,
      systemChanged: false,
      messages: { kept, replaced: 0, added: own.length + 1 },
    },
    messages: reply ? [{ message: reply.message, place: kept, mark: 'added' as const }, ...own] : own,
    masked: false,
    isSystemUnknown: after.isSystemUnknown,
  };
}

/**
 * Finds what changed between two model calls, and where they first differ.
 * @param earlier The call to compare with; or candidates, nearest first, to pick the request's own predecessor from.
 * @param conversation Where the calls of a thread are looked for.
 */
export async function compareCalls(
  loader: FileLoader,
  earlier: ConversationNode | ConversationNode[],
  call: ConversationNode,
  conversation?: Conversation,
): Promise<CallComparison> {
  if (!bodyPosition(call, 'request')) throw notCaptured();
  const previous = await findPrevious(loader, call, [earlier].flat());
  if (!bodyPosition(previous, 'request')) throw notCaptured();
  const reader = new HistoryReader(loader, conversation);
  const continued = await compareContinued(reader, previous, call);
  if (continued) return { previous, ...continued };
  const [before, after] = [await reader.whole(previous), await reader.whole(call)];
  if (!before || !after) return { previous, masked: false };
  const verdict = call.attrs?.history;
  return { previous, ...compareHistories(before, after, verdict !== 'not_compared' && verdict !== 'unavailable') };
}

const notCaptured = () =>
  new WidgetError('not-captured', ({ msg }) => msg('The requests of both calls must have been captured.'));
