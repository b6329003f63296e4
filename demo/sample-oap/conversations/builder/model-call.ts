import type { Position, Usage, ViewNode } from '../wire.js';
import { anthropic, type Block, type Exchange, langChain } from './body-shapes.js';
import { type Context, tokensIn } from './context.js';
import { type Part, textPart } from './file-log.js';
import { toolIdOf, toolRequest, toolResult } from './tool-steps.js';
import type { ToolUse } from './tools.js';
import { contentOf, type Track } from './track.js';

/** One answer of the model. It needs at least one of `think`, `say` and `tools`. */
export interface ModelCall {
  /** Empty for reasoning that the provider did not show. */
  think?: string;
  say?: string;
  /** Asked for together; their results come back in this order. */
  tools?: ToolUse[];
  /** Replaces the usage that follows from the context's size and the cache. `in` is uncached; null is not reported. */
  usage?: Usage | null;
  /** When the answer began, in place of a moment after the previous step. */
  atMs?: number;
  /** The step's id, where something links to it. It starts with `call/`. */
  id?: string;
}

/** Who is calling, and whether the request and response are stored. */
export interface Caller {
  track: Track;
  context: Context;
  model: string;
  system: string;
  captures: boolean;
}

interface Fragment {
  kind: string;
  id: string;
  block: Block;
  part: Part;
  fields: Partial<ViewNode>;
}

const USAGE_RULE = 'last_fragment_in_line_order';
export const NO_USAGE = { stop_reason: 'unavailable', usage: 'unavailable', usage_from: USAGE_RULE };
const SIGNATURE = [{ what: 'reasoning signature', bytes: 412, why: 'only the provider can read it' }];

function fragmentsOf({ draft }: Track, { think, say, tools = [] }: ModelCall): Fragment[] {
  const fragments: Fragment[] = [];
  if (think !== undefined) {
    const part = think ? textPart(think, 'reasoning') : { k: 'reasoning', state: 'unavailable', bytes: 0 };
    const fields = { ...(think ? contentOf(think) : { state: 'unavailable' }), dropped: SIGNATURE };
    fragments.push({ kind: 'thinking', id: 'think/', block: { type: 'thinking', thinking: think }, part, fields });
  }
  if (say) {
    const block = { type: 'text', text: say } as const;
    fragments.push({ kind: 'message.assistant', id: 'msg/', block, part: textPart(say), fields: contentOf(say) });
  }
  for (const use of tools) {
    const id = use.id?.replace(/^tool\//, '') ?? `toolu_${draft.random.hex(24)}`;
    const block = { type: 'tool_use', id, name: use.name, input: use.input } as const;
    fragments.push({
      kind: use.name === 'Agent' ? 'agent.call' : 'tool',
      id: `tool/${id}`,
      block,
      ...toolRequest(use, id),
    });
  }
  if (fragments.length === 0) throw new Error('A model call needs think, say or tools.');
  return fragments;
}

/** Tallies a call's usage, and returns it as the dialect writes it. */
function report({ track, model }: Caller, usage: Usage | null): Usage | undefined {
  const { facts, options, log, activity } = track.draft;
  facts.llmCalls++;
  if (!usage || log.expiring) facts.callsWithoutUsage++;
  if (!usage) return undefined;
  const { in: uncached = 0, out = 0, cache_read = 0, cache_write = 0 } = usage;
  const counts = { in: uncached, out, cache_read, cache_write };
  activity.calls.push({ atMs: track.nowMs, model, role: track.info.role, usage: counts });
  if (!log.expiring) {
    if (cache_read === 0) facts.coldCalls++;
    for (const type of ['in', 'out', 'cache_read', 'cache_write'] as const) facts.usage[type] += usage[type] ?? 0;
  }
  const input = uncached + (options.dialect === 'langsmith' ? cache_read + cache_write : 0);
  return {
    in: input || undefined,
    out: out || undefined,
    cache_read: cache_read || undefined,
    cache_write: cache_write || undefined,
  };
}

/** Stores both bodies of a call. They are only put together, and hashed, when the files are sealed. */
function capture({ track, context }: Caller, exchange: Exchange, newBytes: number) {
  const { draft, info, nowMs } = track;
  const { log, bodies, options } = draft;
  const shape = options.dialect === 'langsmith' ? langChain : anthropic;
  const { id: call, model, system, messages } = exchange;
  const requestId = `req_${draft.random.hex(24)}`;
  const asked = { role: 'request', model, previous_request: context.previous?.requestId } as const;
  const answered = { role: 'response', model, call, request: requestId } as const;
  const request = () => {
    const masked = options.withholds ? shape.request(exchange, true) : undefined;
    return bodies.record(`${requestId}.request`, info.name, asked, shape.request(exchange, false), masked);
  };
  const response = () => bodies.record(`${requestId}.response`, info.name, answered, shape.response(exchange));
  const ref = log.add('provider_body', null, nowMs, request, newBytes);
  context.previous = { call: `call/${call}`, requestId, ref, system, messages };
  draft.withheld.provider_bodies++;
  return [
    { role: 'request', ref },
    { role: 'response', ref: log.add('provider_body', null, nowMs, response) },
  ];
}

/** Writes one model call with its steps and its tools' results, and returns the steps. */
export function modelCall(caller: Caller, spec: ModelCall): ViewNode[] {
  const { track, context, model, system, captures } = caller;
  const { random, options } = track.draft;
  const fragments = fragmentsOf(track, spec);
  const out = tokensIn(fragments.reduce((sum, { part }) => sum + part.bytes, 0)) + random.between(24, 90);
  track.nowMs = spec.atMs ?? track.nowMs + random.between(1200, 3200) + out * 14;

  const { previous } = context;
  const verdict = captures ? context.compare(system) : undefined;
  const cache = context.send(track.nowMs);
  const visible = options.dialect !== 'kiro';
  const modelled = { in: random.between(1, 8), out, ...cache };
  const usage = visible ? report(caller, spec.usage === undefined ? modelled : spec.usage) : undefined;
  const id = spec.id?.replace(/^call\//, '') ?? `msg_${random.hex(24)}`;
  const envelope = visible ? { call: id, from: 'agent', usage, model } : { from: 'agent' };

  const refs: Position[] = [];
  let call: ViewNode | undefined;
  const steps = fragments.map(({ kind, id: stepId, part, fields }, index) => {
    if (index > 0) track.nowMs += random.between(40, 400);
    const flags = usage && index === fragments.length - 1 ? ['finished'] : undefined;
    const ref = track.record({ ...envelope, flags, dropped: fields.dropped, parts: [part] });
    refs.push(ref);
    if (visible) call ??= startCall(ref);
    return track.step(kind, stepId, { ...ref, block: 0 }, { ...fields, flags }, call);
  });

  function startCall(ref: Position): ViewNode {
    const exchange = { id, model, system, reply: fragments.map(({ block }) => block), usage: usage ?? {} };
    const newBytes = (previous ? cache.cache_write : context.tokens) * 4;
    context.previous = captures ? previous : undefined;
    const bodies = captures ? capture(caller, { ...exchange, messages: [...context.messages] }, newBytes) : undefined;
    if (verdict?.change) {
      const attrs = { ...verdict.change, to_call: `call/${id}` };
      track.step('history.change', `history/${id}`, ref, { refs: [previous!.ref, bodies![0].ref], attrs });
    }
    return track.step('llm.call', `call/${id}`, ref, { refs, usage, provider_bodies: bodies });
  }

  if (call) {
    const { row, seq } = refs.at(-1)!;
    const status = usage ? { usage: 'observed_replayable', usage_at: { row, seq }, usage_from: USAGE_RULE } : NO_USAGE;
    call.attrs = { ...verdict?.attrs, ...status };
  }
  for (const { block, part } of fragments) context.add('assistant', block, part.bytes);

  const { tools = [] } = spec;
  tools.forEach((use, index) => {
    const node = steps[steps.length - tools.length + index];
    toolResult(track, node, use, use.tookMs ?? random.skewed(600));
    const content = use.result ?? '';
    const block = { type: 'tool_result', tool_use_id: toolIdOf(node), content, is_error: use.failed } as const;
    context.add('user', block, content.length);
  });
  return steps;
}
