// The talks and loose steps of an excerpt, as the trees of an `asz.view` document.
import { TimeSlice } from '../../async/scheduler.js';
import type { Conversation } from '../model/conversation.js';
import type { ConversationNode } from '../model/document-types.js';
import { isToolCall } from '../model/vocabulary.js';
import type { Excerpt } from './excerpt.js';

export type Tree = ConversationNode & { children?: Tree[] };

/** What a step keeps, in OAP's order. Prompts are not in a saved file, so `provider_bodies` is left out. */
const STEP_FIELDS =
  `id kind parent stream at ref refs attrs text state bytes usage model flags dropped name failed result
  result_state result_bytes request_to_result_ms request_to_result_join duration_ms duration_measured_by changes
  executions edges`.split(/\s+/);

function cutStep(conversation: Conversation, excerpt: Excerpt, step: number): Tree {
  const node = conversation.node(step);
  const namesOtherStep = (value: unknown) => {
    const named = typeof value === 'string' ? conversation.indexOf(value) : -1;
    return named >= 0 && !excerpt.has(named);
  };
  if (namesOtherStep(node.parent)) delete node.parent;
  node.attrs &&= Object.fromEntries(Object.entries(node.attrs).filter(([, value]) => !namesOtherStep(value)));
  // It is worked out from other steps' prompts, and any text on it is theirs.
  if (node.kind === 'history.change') delete node.text;
  // The reader takes cached tokens out of LangChain's `in`, and will do so again for this file.
  if (node.usage && conversation.sessions[0]?.startsWith('ls-')) {
    node.usage.in += node.usage.cache_read + node.usage.cache_write;
  }
  const fields = new Map<string, unknown>(Object.entries(node));
  const kept = STEP_FIELDS.filter((field) => fields.has(field)).map((field) => [field, fields.get(field)]);
  return Object.fromEntries(kept) as Tree;
}

const firstTimeMs = (nodes: Tree[]) => nodes.find(({ at }) => at > 0)?.at ?? 0;

/** A talk's label, reply and counts all come from the steps that it keeps. */
function cutTalk(id: string, stream: string, isChild: boolean, runs: Map<string, Tree[]>, steps: Tree[]): Tree {
  const times = steps.map(({ at }) => at).filter((atMs) => atMs > 0);
  times.sort((a, b) => a - b);
  const children = [...runs].flatMap(([runId, roots]): Tree[] => {
    if (!runId || runId === id) return roots;
    for (const root of roots) root.parent = runId;
    return [{ id: runId, kind: 'run', parent: id, stream, at: firstTimeMs(roots), children: roots }];
  });
  return {
    id,
    kind: 'talk',
    stream,
    at: firstTimeMs(steps),
    label: steps.find(({ kind }) => kind === 'message.external')?.text,
    reply: steps.findLast(({ kind }) => kind === 'message.assistant' || kind === 'agent.output')?.text,
    runs: children.filter(({ kind }) => kind === 'run').length || undefined,
    steps: steps.length,
    tools: steps.filter(({ kind }) => isToolCall(kind)).length || undefined,
    from: times[0],
    to: times.at(-1),
    child: isChild || undefined,
    children,
  };
}

/** The id of the run that a step lies in, or ''. Only a step that lies in no other names it. */
function runOf(conversation: Conversation, step: number): string {
  const outer = conversation.steps.parent[step];
  return outer >= 0 ? runOf(conversation, outer) : (conversation.node(step).parent ?? '');
}

/** A step whose model call is left out moves up into its run. */
export async function cutTrees(
  conversation: Conversation,
  excerpt: Excerpt,
): Promise<{ talks: Tree[]; loose: Tree[] }> {
  const { start, parent, talk: talkOf } = conversation.steps;
  const inDocumentOrder = conversation.streams.flatMap((_, stream) => excerpt.stepsOf(stream));
  inDocumentOrder.sort((a, b) => start[a] - start[b]);
  const trees = new Map<number, Tree>();
  const byTalk = new Map<number, { runs: Map<string, Tree[]>; steps: Tree[] }>();
  const loose: Tree[] = [];
  const slice = new TimeSlice();
  for (const step of inDocumentOrder) {
    const tree = cutStep(conversation, excerpt, step);
    for (const side of ['text', 'result'] as const) {
      if (tree[side] && conversation.isLong(step, side))
        tree[side] = (await conversation.wholeText(step, side, slice)).join('');
    }
    trees.set(step, tree);
    const talk = byTalk.get(talkOf[step]) ?? { runs: new Map<string, Tree[]>(), steps: [] };
    if (talkOf[step] >= 0) byTalk.set(talkOf[step], talk);
    talk.steps.push(tree);
    const outer = trees.get(parent[step]);
    if (outer) (outer.children ??= []).push(tree);
    else if (talkOf[step] < 0) loose.push(tree);
    else {
      const run = runOf(conversation, step);
      if (!talk.runs.has(run)) talk.runs.set(run, []);
      talk.runs.get(run)!.push(tree);
    }
    if (slice.over) await slice.next();
  }

  const talks: Tree[] = [];
  for (const [index, { runs, steps }] of byTalk) {
    const { name, role } = conversation.streams[conversation.talks[index].stream];
    talks.push(cutTalk(conversation.talkNode(index).id, name, role === 'child', runs, steps));
    if (slice.over) await slice.next();
  }
  // As OAP lists them: earliest first, and those without a time last.
  talks.sort((a, b) => (a.from ?? Number.MAX_VALUE) - (b.from ?? Number.MAX_VALUE));
  return { talks, loose };
}
