import type { Observation, Relation, Unresolved, Usage, ViewDocument, ViewNode, ViewStream } from '../wire.js';
import { BodyStore } from './bodies.js';
import { FileLog } from './file-log.js';
import { Random } from './random.js';

const IDLE_MS = 600_000;

export interface ScriptOptions {
  /** A LangChain conversation's id must start with `ls-`. */
  id?: string;
  title?: string;
  startMs?: number;
  seed?: number;
  /** LangChain counts cached tokens inside `in` and has its own prompt shapes. Kiro shows no model calls. */
  dialect?: 'claude-code' | 'langsmith' | 'kiro';
  model?: string;
  /** Serve it as an OAP that hides system prompts and tool schemas. */
  withholds?: boolean;
  /** False saves time and memory: no data file can be fetched, and their listed digests are made up. */
  files?: boolean;
}

/** Tallied from what the script asked for, not from the document, so that readers can be checked against it. */
export interface Facts {
  talks: number;
  streams: number;
  steps: number;
  llmCalls: number;
  callsWithoutUsage: number;
  /** Calls that read nothing from the cache, each stream's first included. */
  coldCalls: number;
  tools: number;
  failedTools: number;
  /** `in` is uncached input in every dialect. */
  usage: Required<Usage>;
}

/** What a sender counts for its metrics. It includes calls whose files have since expired. */
export interface Activity {
  /** `in` is uncached input. */
  calls: { atMs: number; model: string; role: string; usage: Required<Usage> }[];
  mcpCalls: { atMs: number; tool: string; outcome: string; durationMs: number }[];
}

/** A conversation while it is being scripted: what its streams share. */
export class Draft {
  readonly options: Required<ScriptOptions>;
  readonly random: Random;
  readonly log: FileLog;
  readonly bodies = new BodyStore();
  readonly streams: ViewStream[] = [];
  readonly segments: ViewDocument['segments'] = [];
  readonly talks: ViewNode[] = [];
  readonly loose: ViewNode[] = [];
  readonly relations: { atMs: number; relation: Relation }[] = [];
  readonly unresolved: Unresolved[] = [];
  readonly changes: Observation[] = [];
  readonly executions: Observation[] = [];
  readonly withheld: Record<string, number> = { provider_bodies: 0, system_prompt: 0, tool_schemas: 0 };
  readonly activity: Activity = { calls: [], mcpCalls: [] };
  readonly facts: Facts = {
    talks: 0,
    streams: 0,
    steps: 0,
    llmCalls: 0,
    callsWithoutUsage: 0,
    coldCalls: 0,
    tools: 0,
    failedTools: 0,
    usage: { in: 0, out: 0, cache_read: 0, cache_write: 0 },
  };
  #lastMainTalk?: ViewNode;

  constructor(options: ScriptOptions) {
    const { seed = 1, dialect = 'claude-code', files = true, withholds = false } = options;
    const { title = '', startMs = Date.UTC(2026, 0, 5, 9), model = 'claude-opus-4-5' } = options;
    this.random = new Random(`${options.id}/${seed}`);
    const id = options.id ?? (dialect === 'langsmith' ? 'ls-' : '') + this.random.uuid();
    this.options = { id, title, startMs, seed, dialect, model, withholds, files };
    this.log = new FileLog(id, `${dialect}/1`, files);
  }

  /** Whether a main talk at this time opens a new segment. */
  isAfterIdle(atMs: number): boolean {
    return !this.#lastMainTalk || atMs - this.#lastMainTalk.to! >= IDLE_MS;
  }

  addTalk(talk: ViewNode): void {
    const isMain = talk.stream === 'main';
    if (isMain && this.isAfterIdle(talk.at)) {
      this.segments.push({ id: `segment/at/${talk.ref!.seq}/${talk.ref!.row}`, talks: 0, from: talk.at, to: talk.at });
    }
    if (isMain) this.#lastMainTalk = talk;
    const segment = this.segments.at(-1)!;
    segment.talks++;
    talk.segment = segment.id;
    this.talks.push(talk);
    this.facts.talks++;
    if (isMain) this.relate('in_segment', talk, segment.id, 'activity window');
    else this.relate('in_segment', talk, segment.id, 'inside the window of its opener', 'strong_inference');
  }

  /** Links two ends, and gives an edge to each that is a node. `witness` is the node whose record shows the link. */
  relate(
    type: string,
    from: ViewNode | string,
    to: ViewNode | string,
    via: string,
    quality = 'exact_unique',
    witness = (typeof from === 'string' ? to : from) as ViewNode,
  ): void {
    const [fromId, toId] = [from, to].map((end) => (typeof end === 'string' ? end : end.id));
    if (typeof from !== 'string') (from.edges ??= []).push({ type, other: toId, dir: 'out', quality, via });
    if (typeof to !== 'string') (to.edges ??= []).push({ type, other: fromId, dir: 'in', quality, via });
    const evidence = [{ seq: witness.ref!.seq, row: witness.ref!.row }];
    const id = `rel/${type}/${fromId.replaceAll('/', '_')}/${toId.replaceAll('/', '_')}`;
    this.relations.push({ atMs: witness.at, relation: { id, type, from: fromId, to: toId, quality, via, evidence } });
  }

  addUnresolved(kind: string, ref: string, reason: string, state = 'open'): void {
    this.unresolved.push({ id: `unresolved/${kind}/${ref}`, kind, ref, reason, state });
  }
}
