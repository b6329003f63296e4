import { byteLength, digestOf, iso } from './text.js';
import { type FileChange, ROOT, type Scan, type ToolUse } from './tools.js';

/** The tool call that a change or execution record is about. */
export interface Observed {
  session: string;
  stream: string;
  tool: string;
  use: ToolUse;
  fromMs: number;
  toMs: number;
}

export function runtimeChange({ session, stream, tool, toMs }: Observed, changes: FileChange[]) {
  const head = { schema: 'changes/1', id: tool, captured_by: 'claude-code', session, stream, tool, time: iso(toMs) };
  return { ...head, basis: 'runtime_reported', root: { path: ROOT }, changed_files: changes.length, changes };
}

export function pluginChange({ session, stream, tool, use, fromMs, toMs }: Observed, scan: Scan) {
  const { basis = 'tool_window', coverage = 'complete', gaps, changes, changed_files = changes?.length ?? null } = scan;
  const scanned = basis === 'tool_window';
  const window = {
    before: { from: iso(fromMs - 30), to: iso(fromMs) },
    after: { from: iso(toMs - 30), to: iso(toMs) },
  };
  return {
    schema: 'changes/1',
    id: tool,
    captured_by: 'asz-plugin',
    session,
    stream,
    tool,
    tool_name: use.name,
    time: iso(toMs),
    basis,
    root: { path: ROOT },
    policy: { exclusions: 'standard-v1', read_only: 'readonly-v1' },
    window: scanned ? window : undefined,
    outcome: {
      state: use.failed ? 'failed' : 'returned',
      exit_code: use.name === 'Bash' ? Number(!!use.failed) : null,
    },
    coverage: scanned ? coverage : undefined,
    gaps,
    changed_files,
    changes:
      changes?.map(({ additions, deletions, hunks, ...file }) => ({
        ...file,
        attribution: 'only_this_window',
        windows: [tool],
        additions,
        deletions,
        hunks,
      })) ?? null,
  };
}

function sizeOnly(value: unknown) {
  const json = JSON.stringify(value, (_, inner: unknown) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
  return { state: 'size_only', bytes: byteLength(json), sha256: digestOf(json) };
}

export function execution({ session, stream, tool, use, fromMs, toMs }: Observed, server: string) {
  const outcome = use.outcome ?? (use.failed ? 'failed' : 'returned');
  return {
    schema: 'execution/1',
    id: `${tool}/client_hook`,
    observed_by: 'asz-plugin',
    boundary: 'client_hook',
    session,
    stream,
    tool,
    tool_name: use.name,
    cwd: ROOT,
    protocol: 'mcp',
    server: { name: server, source: 'project' },
    time: iso(toMs),
    duration_ms: Math.floor((toMs - fromMs) * 0.96),
    outcome,
    arguments: sizeOnly(use.input),
    result: outcome === 'returned' ? sizeOnly([{ type: 'text', text: use.result }]) : undefined,
  };
}
