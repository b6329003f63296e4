/** The asz.view 1.0 document as the sample backend writes it. Keys are listed in wire order. */

export interface Position {
  seq: number;
  row: number;
  block?: number;
}

export interface Usage {
  in?: number;
  out?: number;
  cache_read?: number;
  cache_write?: number;
}

export interface Edge {
  type: string;
  other: string;
  dir: 'in' | 'out';
  quality: string;
  via: string;
}

export interface ViewNode {
  id: string;
  kind: string;
  parent: string;
  stream: string;
  at: number;
  ref?: Position;
  refs?: Position[];
  attrs?: Record<string, unknown>;
  text?: string;
  state?: string;
  bytes?: number;
  usage?: Usage;
  flags?: string[];
  dropped?: { what: string; bytes: number; why: string }[];
  label?: string;
  reply?: string;
  runs?: number;
  steps?: number;
  tools?: number;
  from?: number;
  to?: number;
  child?: true;
  segment?: string;
  name?: string;
  failed?: boolean;
  result?: string;
  result_state?: string;
  result_bytes?: number;
  request_to_result_ms?: number;
  request_to_result_join?: string;
  duration_ms?: number;
  duration_measured_by?: string;
  changes?: string[];
  executions?: string[];
  provider_bodies?: { role: string; ref: Position }[];
  children?: ViewNode[];
  edges?: Edge[];
}

export interface ViewStream {
  id: string;
  name: string;
  role: string;
  label: string;
  parent: string;
  records: number;
  steps: number;
  talk: string;
  named_by: string;
  opened_by: { step: string; stream: string; talk: string; quality: string }[];
}

export interface ViewFile {
  file: string;
  format: 'sd' | 'sf';
  kind: string;
  seq: number | null;
  round: number | null;
  stream: string | null;
  run: string | null;
  lines: number;
  bytes: number;
  digest: string;
  from_time: number | null;
  through_time: number | null;
}

export interface Relation {
  id: string;
  type: string;
  from: string;
  to: string;
  quality: string;
  via: string;
  evidence: Position[];
}

export interface Unresolved {
  id: string;
  kind: string;
  ref: string;
  reason: string;
  state: string;
}

/** A change or execution record, joined to its step. */
export interface Observation {
  step: string;
  ref: Position;
  id: string;
  time: string;
  captured_by?: string;
  changes?: { additions: number | null; deletions: number | null }[] | null;
}

export interface ViewDocument {
  format: 'asz.view';
  version: string;
  conversation: string;
  sessions: string[];
  head: { round: number; digest: string };
  parser: string;
  policy: string;
  summary: {
    title: string;
    state: string;
    problems: string[];
    talks: number;
    steps: number;
    streams: number;
    segments: number;
    rounds: number;
    unresolved: number;
    changes: number;
    provider_bodies: number;
    captured_prompts: number;
    from: number;
    to: number;
    kinds: Record<string, number>;
    relation_types: Record<string, number>;
    quality: Record<string, number>;
    withheld: Record<string, number>;
  };
  rounds: object[];
  files: ViewFile[];
  streams: ViewStream[];
  segments: { id: string; talks: number; from: number; to: number }[];
  talks: ViewNode[];
  loose: ViewNode[];
  relations: Relation[];
  unresolved: Unresolved[];
  workspace_changes: Observation[];
  tool_executions: Observation[];
}

/** Calls `visit` on every node of the trees, parents first. */
export function walk(nodes: ViewNode[] | undefined, visit: (node: ViewNode) => void): void {
  for (const node of nodes ?? []) {
    visit(node);
    walk(node.children, visit);
  }
}
