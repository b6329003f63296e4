import type { ConversationRow as ListedRow } from '../../../src/oap/conversation-list.js';
import { type Observation, type ViewDocument, type ViewFile, type ViewNode, walk } from './wire.js';

/** A row of `listConversations`, without its sender. Null is "not reported". */
export type ConversationRow = Omit<ListedRow, 'serviceInstanceId' | 'serviceInstanceName'>;

/** A data file as the files route serves it: the naming line's fields, then the bytes. */
export interface ServedFile {
  naming: object;
  bytes: Uint8Array;
}

/** One conversation of one sender. */
export interface StoredConversation {
  service: string;
  instance: string;
  row: ConversationRow;
  /** The asz.view document, as UTF-8. */
  view(): Uint8Array;
  /** Undefined when the file is not stored, or the session is another. */
  file(session: string, seq: number): ServedFile | undefined;
}

export function namingOf({ file, seq, digest }: ViewFile, bytes: Uint8Array) {
  let lines = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
  return { file, seq, lines, bytes: bytes.length, digest };
}

/** Records of one step overlap, so only one producer's lines count: the first, which is the runtime's if it has one. */
function countLines(records: Observation[]) {
  const producers = new Map<string, string | undefined>();
  const lines = { linesAdded: 0, linesRemoved: 0 };
  for (const { step, captured_by, changes } of records) {
    if (!producers.has(step)) producers.set(step, captured_by);
    if (producers.get(step) !== captured_by) continue;
    for (const { additions, deletions } of changes ?? []) {
      lines.linesAdded += additions ?? 0;
      lines.linesRemoved += deletions ?? 0;
    }
  }
  return lines;
}

type Counted = Pick<ViewDocument, 'conversation' | 'streams' | 'talks'> &
  Partial<Pick<ViewDocument, 'loose' | 'workspace_changes'>> & {
    head: { round: number };
    summary: Pick<ConversationRow, 'title' | 'talks' | 'steps' | 'streams' | 'segments' | 'unresolved' | 'from' | 'to'>;
  };

export function rowOf(document: Counted): ConversationRow {
  const { title, talks, steps, streams, segments, unresolved, from, to } = document.summary;
  let llmCalls = 0;
  let bashRuns = 0;
  const count = (node: ViewNode) => {
    if (node.kind === 'llm.call') llmCalls++;
    if (node.name === 'Bash') bashRuns++;
  };
  walk(document.talks, count);
  walk(document.loose, count);
  const changes = document.workspace_changes ?? [];
  return {
    conversation: document.conversation,
    title: title || null,
    round: document.head.round,
    talks,
    steps,
    streams,
    segments,
    unresolved,
    changes: changes.length,
    ...countLines(changes),
    llmCalls,
    subagents: document.streams.filter(({ role }) => role === 'child').length,
    bashRuns,
    from,
    to,
  };
}

export interface SavedDocumentOptions {
  service: string;
  instance: string;
  /** The bytes of the document's `.sd` files, by base name. */
  files?: ReadonlyMap<string, Uint8Array>;
}

/** Serves a saved asz.view document as it is. Throws if the bytes are something else. */
export function storedFromDocument(
  bytes: Uint8Array,
  { service, instance, files }: SavedDocumentOptions,
): StoredConversation {
  const document = JSON.parse(new TextDecoder().decode(bytes)) as ViewDocument | null;
  if (document?.format !== 'asz.view') throw new Error('This is not an asz.view document.');
  const entries = document.files;
  return {
    service,
    instance,
    row: rowOf(document),
    view: () => bytes,
    file(session, seq) {
      const entry = entries.find((one) => one.seq === seq && one.file.startsWith(`${session}/`));
      const stored = entry && files?.get(entry.file.slice(entry.file.lastIndexOf('/') + 1));
      return stored && { naming: namingOf(entry, stored), bytes: stored };
    },
  };
}
