/**
 * The `asz.view` 1.x document, under OAP's own field names. Whatever `Conversation` hands out has these types: a
 * required field of the wrong type becomes empty ('', 0, [] or null), and an optional one is left out. Every enum is
 * open, every string is untrusted text, and times are Unix milliseconds unless they are strings (RFC 3339).
 */

/** A place in the stored files: file number, record (from 1) and part (from 0; absent means the whole record). */
export interface RecordPosition {
  seq: number;
  row: number;
  block?: number;
}

export interface Head {
  round: number;
  digest: string;
}

export interface Summary {
  title: string;
  /** `verified`, `incomplete` or `mismatch`. */
  state: string;
  problems: string[];
  talks: number;
  steps: number;
  streams: number;
  segments: number;
  rounds: number;
  /** Open entries only. */
  unresolved: number;
  /** Change records, not files. */
  changes: number;
  provider_bodies: number;
  captured_prompts: number;
  /** 0 if unknown. */
  from: number;
  to: number;
  kinds: Record<string, number>;
  relation_types: Record<string, number>;
  quality: Record<string, number>;
  withheld: Record<string, number>;
  /** Only in a file that was saved from an excerpt. `of_steps` counts the steps of the whole conversation. */
  excerpt?: { version: number; of_steps: number };
}

export interface StoredFile {
  file: string;
  /** `sd` for data, `sf` for a round. */
  format: string;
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

export interface Opener {
  step: string;
  stream: string;
  talk: string;
  quality: string;
}

export interface Stream {
  /** Relations name a stream by its id; everything else uses its name. */
  id: string;
  name: string;
  /** `main`, `child` (a subagent) or `auxiliary` (a bare model call inside a tool). */
  role: string;
  label: string;
  /** The name of the last stream that opened it, or ''. Parents can form a cycle. */
  parent: string;
  records: number;
  steps: number;
  talk: string;
  named_by: string;
  /** Several entries are competing candidates; none makes the stream an orphan. */
  opened_by: Opener[];
}

/** One model call's tokens. `in` is always uncached input, whatever the sender counted. */
export interface Usage {
  in: number;
  out: number;
  cache_read: number;
  cache_write: number;
}

export interface Edge {
  type: string;
  other: string;
  /** `out` or `in`. */
  dir: string;
  quality: string;
  via?: string;
}

export interface Relation {
  id: string;
  type: string;
  from: string;
  to: string;
  quality: string;
  via?: string;
  evidence?: RecordPosition[];
}

export interface Dropped {
  what: string;
  bytes: number;
  why?: string;
}

export interface ProviderBodyRef {
  /** `request` or `response`. */
  role: string;
  ref: RecordPosition;
}

/** A talk, a run or a step, without its children. */
export interface ConversationNode {
  id: string;
  kind: string;
  parent?: string;
  /** The stream's name. */
  stream?: string;
  /** 0 means that no time is known. */
  at: number;
  ref?: RecordPosition;
  refs?: RecordPosition[];
  /** Its values come from the sender unchecked. */
  attrs?: Record<string, unknown>;
  /** A preview of at most 2,000 bytes. For a tool, its input as JSON text, perhaps cut off. */
  text?: string;
  state?: string;
  bytes?: number;
  /** Absent means unknown. */
  usage?: Usage;
  flags?: string[];
  dropped?: Dropped[];
  label?: string;
  reply?: string;
  runs?: number;
  steps?: number;
  tools?: number;
  from?: number;
  to?: number;
  child?: boolean;
  segment?: string;
  name?: string;
  /** Absent means that the runtime did not say. */
  failed?: boolean;
  result?: string;
  result_state?: string;
  result_bytes?: number;
  /** Includes any waiting, so it is not run time. */
  request_to_result_ms?: number;
  /** Alone, it means that the gap was under a millisecond. */
  request_to_result_join?: string;
  duration_ms?: number;
  duration_measured_by?: string;
  changes?: string[];
  executions?: string[];
  provider_bodies?: ProviderBodyRef[];
  edges?: Edge[];
}

export interface Unresolved {
  id: string;
  kind: string;
  /** The missing thing's raw identifier, not a position. */
  ref: string;
  reason: string;
  /** `open`, `resolved` or `terminal`. */
  state: string;
}

export interface Hunk {
  old_start: number;
  old_lines: number;
  new_start: number;
  new_lines: number;
  lines: string[];
}

export interface FileState {
  present: boolean;
  bytes: number | null;
  sha256?: string;
  no_newline_at_end?: boolean;
}

export interface FileChange {
  path: string;
  operation: string;
  before: FileState;
  after: FileState;
  /** `available`, `binary`, `too_large` or `unavailable`. Only the first has hunks. */
  diff: string;
  attribution?: string;
  windows?: string[];
  additions: number | null;
  deletions: number | null;
  hunks?: Hunk[];
}

export interface Overlap {
  capture: string;
  session: string;
  stream: string;
  tool?: string;
  tool_name?: string;
  state: string;
}

/** One observation of which files changed. */
export interface ChangeRecord {
  /** A step's id, or ''. */
  step: string;
  ref?: RecordPosition;
  schema: string;
  id: string;
  captured_by: string;
  session: string;
  stream: string;
  tool?: string;
  tool_name?: string;
  time: string;
  basis: string;
  root?: { path: string; id?: string };
  policy?: { exclusions?: string; read_only?: string; expanded?: string[] };
  window?: { before: { from: string; to: string }; after: { from: string; to: string } };
  outcome?: { state: string; exit_code: number | null };
  coverage?: string;
  gaps?: string[];
  overlaps?: Overlap[];
  /** Null is unknown, not zero. */
  changed_files: number | null;
  changes: FileChange[] | null;
}

export interface ValueDigest {
  state: string;
  bytes: number;
  sha256?: string;
}

/** What a hook saw of one call to an MCP server. */
export interface ExecutionRecord {
  step: string;
  ref?: RecordPosition;
  schema: string;
  id: string;
  observed_by: string;
  boundary: string;
  session: string;
  stream: string;
  tool: string;
  tool_name?: string;
  cwd?: string;
  protocol: string;
  server?: { name: string; source?: string };
  /** When the observation ended. */
  time: string;
  duration_ms?: number;
  /** `returned`, `failed` or `interrupted`. */
  outcome: string;
  arguments?: ValueDigest;
  result?: ValueDigest;
}
