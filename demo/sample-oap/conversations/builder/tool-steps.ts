import type { Observation, Position, ViewNode } from '../wire.js';
import { dataPart, type Part, textPart } from './file-log.js';
import { execution, pluginChange, runtimeChange } from './observations.js';
import { clip } from './text.js';
import type { ToolUse } from './tools.js';
import { contentOf, type Track } from './track.js';

export const toolIdOf = (node: ViewNode): string => node.id.slice('tool/'.length);

/** The part that asks for a tool, and the step's own fields until its result arrives. */
export function toolRequest({ name, input }: ToolUse, toolId: string): { part: Part; fields: Partial<ViewNode> } {
  const content = contentOf(JSON.stringify(input));
  const pieces = name.split('__');
  const [, server, tool] = pieces.length === 3 && pieces[0] === 'mcp' ? pieces : [];
  const { state, bytes } = content;
  const status = { result: 'unavailable', result_join: 'unresolved', timing: 'unavailable' };
  return {
    part: { k: 'call', data: input, id: toolId, name, server, server_tool: tool, state, bytes },
    fields: { attrs: server ? { mcp_server: server, mcp_tool: tool, ...status } : status, ...content, name },
  };
}

/** Writes a tool's result, with what was observed around the call, and completes its step. */
export function toolResult(track: Track, node: ViewNode, use: ToolUse, tookMs: number): void {
  const { draft, info } = track;
  const tool = toolIdOf(node);
  const { result, failed } = use;
  draft.facts.tools++;
  node.refs = [node.ref!];
  if (result === undefined) return draft.addUnresolved('tool_result', tool, 'no result has arrived for this tool use');
  if (failed && !draft.log.expiring) draft.facts.failedTools++;

  track.nowMs = Math.max(track.nowMs, node.at + tookMs);
  const observed = { session: draft.options.id, stream: info.name, tool, use, fromMs: node.at, toMs: track.nowMs };
  const patch = use.patch && runtimeChange(observed, use.patch);
  const part: Part = { ...textPart(result, 'result'), of: tool, failed };
  const ref = track.record({ from: 'external', parts: patch ? [part, dataPart(patch)] : [part] });
  node.refs.push({ ...ref, block: 0 });
  Object.assign(node.attrs!, { result: 'available', result_join: 'exact_unique' });
  node.failed = failed;
  node.result = clip(result);
  node.result_state = 'available';
  node.result_bytes = part.bytes;
  node.request_to_result_ms = track.nowMs - node.at;
  node.request_to_result_join = 'exact_unique';

  type Seen = Omit<Observation, 'step' | 'ref'>;
  const join = (list: 'changes' | 'executions', seen: Seen, ref: Position) => {
    if (draft.log.expiring) return;
    draft[list].push({ step: node.id, ref, ...seen });
    (node[list] ??= []).push(seen.id);
  };
  const store = (kind: 'changes' | 'execution', seen: Seen) => {
    const parts = [dataPart(seen)];
    const record = { id: seen.id, tool, time: seen.time, parts };
    const ref = draft.log.add(kind, info.name, track.nowMs, record, parts[0].bytes);
    join(kind === 'changes' ? kind : 'executions', seen, { ...ref, block: 0 });
  };
  if (patch) join('changes', patch, { ...ref, block: 1 });
  if (use.scan) store('changes', pluginChange(observed, use.scan));
  const server = node.attrs!.mcp_server;
  if (typeof server !== 'string') return;
  const seen = execution(observed, server);
  store('execution', seen);
  const name = `${server}/${String(node.attrs!.mcp_tool)}`;
  draft.activity.mcpCalls.push({ atMs: track.nowMs, tool: name, outcome: seen.outcome, durationMs: seen.duration_ms });
}
