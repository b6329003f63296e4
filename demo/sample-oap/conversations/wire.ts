/** The asz.view 1.0 document as the sample backend writes it. */
import type * as read from '../../../src/conversation/model/document-types.js';

export type Position = read.RecordPosition;
export type ViewStream = read.Stream;
export type ViewFile = read.StoredFile;
/** Zero counts are left out. */
export type Usage = Partial<read.Usage>;

export type Edge = read.Edge;
export type Relation = read.Relation;
export type Unresolved = read.Unresolved;

interface Round {
  round: number;
  digest: string;
  previous: string | null;
  from_seq: number;
  through_seq: number;
  input_digest: string;
  from_time: number | null;
  through_time: number | null;
  verified: boolean;
}

interface Segment {
  id: string;
  talks: number;
  from: number;
  to: number;
}

export interface ViewNode extends Omit<read.ConversationNode, 'usage'> {
  parent: string;
  stream: string;
  usage?: Usage;
  children?: ViewNode[];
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
  rounds: Round[];
  files: ViewFile[];
  streams: ViewStream[];
  segments: Segment[];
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
