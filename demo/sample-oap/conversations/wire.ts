/** The asz.view 1.0 document as the sample backend writes it. Keys are listed in wire order. */
import type * as read from '../../../src/conversation/document-types.js';

export type Position = read.Position;
export type ViewStream = read.Stream;
export type ViewFile = read.StoredFile;
/** Zero counts are left out. */
export type Usage = Partial<read.Usage>;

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
  head: read.Head;
  parser: string;
  policy: string;
  summary: read.Summary;
  rounds: read.Round[];
  files: ViewFile[];
  streams: ViewStream[];
  segments: read.Segment[];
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
