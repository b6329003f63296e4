// Cuts an excerpt out as an `asz.view` document of its own. It is built up from what the excerpt's steps hold, rather
// than by removing the rest, so that a field which is new to this code cannot carry another step's text out.
import { TimeSlice } from '../../async/scheduler.js';
import type { Conversation } from '../model/conversation.js';
import type { ChangeRecord, ConversationNode, Stream } from '../model/document-types.js';
import { allRecords } from '../model/large-records.js';
import type { RecordList } from '../model/record-list.js';
import type { Excerpt } from './excerpt.js';
import { labelOf, titleOf } from './names.js';
import { cutTrees, type Tree } from './trees.js';

/** Goes up when a reader must treat saved excerpts differently. */
const EXCERPT_VERSION = 1;

const flatten = (trees: Tree[]): ConversationNode[] => trees.flatMap((tree) => [tree, ...flatten(tree.children ?? [])]);

function countsOf(names: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}

async function keep<T>(conversation: Conversation, list: RecordList<T>, isKept: (record: T) => boolean): Promise<T[]> {
  const kept = [];
  for await (const record of allRecords(conversation, list)) if (isKept(record)) kept.push(record);
  return kept;
}

function cutStream(conversation: Conversation, excerpt: Excerpt, index: number, talks: Tree[]): Stream {
  const { id, name, role, named_by, opened_by } = conversation.streams[index];
  const openers = opened_by.filter(({ step }) => excerpt.has(conversation.indexOf(step)));
  const ownTalks = talks.filter(({ stream }) => stream === name);
  const label = labelOf(conversation, index, excerpt);
  return {
    id,
    name,
    role,
    label,
    parent: openers.at(-1)?.stream ?? '',
    records: 0,
    steps: ownTalks.reduce((total, talk) => total + (talk.steps ?? 0), 0),
    talk: ownTalks[0]?.id ?? '',
    named_by: label && named_by,
    opened_by: openers.map(({ step, stream, talk, quality }) => ({ step, stream, talk, quality })),
  };
}

/** `overlaps` and `windows` name other calls. */
const withoutOtherCalls = (record: ChangeRecord): ChangeRecord => ({
  ...record,
  overlaps: undefined,
  changes: record.changes && record.changes.map((change) => ({ ...change, windows: undefined })),
});

/** The excerpt as a document, ready for `JSON.stringify`. Its text is masked if the conversation's is. */
export async function excerptDocument(conversation: Conversation, excerpt: Excerpt): Promise<Record<string, unknown>> {
  const { summary, head } = conversation;
  const { talks, loose } = await cutTrees(conversation, excerpt);
  const nodes = flatten([...talks, ...loose]);
  const streams = [...conversation.streams.keys()]
    .filter((index) => index === 0 || excerpt.stepsOf(index).length > 0)
    .map((index) => cutStream(conversation, excerpt, index, talks));

  const ids = new Set([...nodes, ...streams].map(({ id }) => id));
  ids.delete('');
  for (const node of nodes) {
    const edges = node.edges?.filter(({ other }) => ids.has(other));
    delete node.edges;
    if (edges?.length) node.edges = edges;
  }
  const relations = await keep(conversation, conversation.relations, ({ from, to }) => ids.has(from) && ids.has(to));
  const changes = await keep(conversation, conversation.changes, ({ step }) => ids.has(step));
  const executions = await keep(conversation, conversation.executions, ({ step }) => ids.has(step));
  const times = nodes.map(({ at }) => at).filter((atMs) => atMs > 0);

  return {
    format: 'asz.view',
    version: '1.0',
    conversation: conversation.id,
    sessions: conversation.sessions,
    head: { round: head?.round ?? 0, digest: '' },
    parser: '',
    policy: '',
    summary: {
      title: titleOf(conversation, excerpt),
      // No digest covers an excerpt, but a failed check of its source still matters.
      state: summary?.state === 'mismatch' ? 'mismatch' : 'excerpt',
      problems: summary?.problems ?? [],
      talks: talks.length,
      steps: excerpt.stepCount,
      streams: streams.length,
      segments: 0,
      rounds: 0,
      unresolved: 0,
      changes: changes.length,
      provider_bodies: 0,
      captured_prompts: 0,
      from: times.reduce((first, atMs) => Math.min(first, atMs), times[0] ?? 0),
      to: times.reduce((last, atMs) => Math.max(last, atMs), 0),
      kinds: countsOf(nodes.map(({ kind }) => kind)),
      relation_types: countsOf(relations.map(({ type }) => type)),
      quality: countsOf(relations.map(({ quality }) => quality)),
      withheld: summary?.withheld ?? {},
      excerpt: { version: EXCERPT_VERSION, of_steps: summary?.excerpt?.of_steps || conversation.stepCount },
    },
    rounds: [],
    files: [],
    streams,
    segments: [],
    talks,
    loose,
    relations,
    unresolved: [],
    workspace_changes: changes.map(withoutOtherCalls),
    tool_executions: executions,
  };
}

/** The file that Save gives: the excerpt alone, or without one the whole document. Call it once that is `complete`. */
export async function conversationFile(conversation: Conversation, excerpt?: Excerpt): Promise<Blob> {
  if (!excerpt) return conversation.toBlob();
  const slice = new TimeSlice();
  const pieces: string[] = [];
  // Entry by entry, since an excerpt can be most of a very large conversation.
  for (const [key, value] of Object.entries(await excerptDocument(conversation, excerpt))) {
    pieces.push(pieces.length > 0 ? ',' : '{', `"${key}":`, Array.isArray(value) ? '[' : JSON.stringify(value));
    if (!Array.isArray(value)) continue;
    for (const [index, entry] of value.entries()) {
      pieces.push(index > 0 ? ',' : '', JSON.stringify(entry));
      if (slice.over) await slice.next();
    }
    pieces.push(']');
  }
  return new Blob([...pieces, '}'], { type: 'application/json' });
}
