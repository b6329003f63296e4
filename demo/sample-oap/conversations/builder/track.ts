import type { Position, ViewNode, ViewStream } from '../wire.js';
import type { Draft } from './draft.js';
import { type SdRecord, textPart, WITHHELD } from './file-log.js';
import { byteLength, clip, iso } from './text.js';

export const contentOf = (text: string) => ({ text: clip(text), state: 'available', bytes: byteLength(text) });

/** The bookkeeping under a stream: its clock, its records, and where the next node goes. */
export class Track {
  readonly info: ViewStream;
  epoch: string;
  #talk?: ViewNode;
  #run?: ViewNode;
  #lastRecord?: string;

  constructor(
    readonly draft: Draft,
    name: string,
    role: string,
    label: string,
    public nowMs: number,
  ) {
    const counts = { records: 0, steps: 0, talk: '', named_by: '', opened_by: [] };
    this.info = { id: `stream/${name}`, name, role, label, parent: '', ...counts };
    this.epoch = `epoch/${name}/0`;
    draft.streams.push(this.info);
    draft.facts.streams++;
  }

  get talk(): ViewNode {
    if (!this.#talk) throw new Error('Start a talk before adding steps.');
    return this.#talk;
  }

  get run(): ViewNode {
    return this.#run ?? this.talk;
  }

  /** Appends a record to the transcript, stamped now. */
  record(fields: SdRecord): Position {
    const { log, random } = this.draft;
    const id = random.hex(12);
    const record = { id, parent: this.#lastRecord, time: iso(this.nowMs), ...fields };
    this.#lastRecord = id;
    this.info.records++;
    const bytes = fields.parts.reduce((sum, part) => sum + part.bytes, 0);
    return log.add('transcript', this.info.name, this.nowMs, record, bytes);
  }

  textRecord(from: string, text: string, flags?: string[]): Position {
    return this.record({ from, flags, parts: [textPart(text)] });
  }

  #node(kind: string, id: string, parent: string, ref: Position, rest?: Partial<ViewNode>): ViewNode {
    return { id, kind, parent, stream: this.info.name, at: this.nowMs, ref, ...rest };
  }

  startTalk(ref: Position, label?: string): void {
    const { name, role } = this.info;
    const id = role === 'main' ? `talk/main/${this.draft.random.uuid()}` : `talk/${name}`;
    const counts = { runs: 0, steps: 0, tools: 0, from: this.nowMs, to: this.nowMs };
    const child = role === 'child' || undefined;
    this.#talk = this.#node('talk', id, this.epoch, ref, { label: label && clip(label), ...counts, child });
    this.info.talk ||= id;
    this.draft.addTalk(this.#talk);
    this.startRun(ref);
  }

  startRun(ref: Position): void {
    this.#run = this.#node('run', `run/${this.draft.random.uuid()}`, this.talk.id, ref);
    (this.talk.children ??= []).push(this.#run);
    this.talk.runs!++;
  }

  /** Adds a step to the current run, or to a model call in it. An id that ends in `/` is completed by the position. */
  step(kind: string, id: string, ref: Position, rest?: Partial<ViewNode>, parent = this.run): ViewNode {
    const node = this.#step(kind, id, parent.id, ref, rest);
    const { talk } = this;
    (parent.children ??= []).push(node);
    this.info.steps++;
    talk.steps!++;
    talk.from = Math.min(talk.from!, node.at);
    talk.to = Math.max(talk.to!, node.at);
    if (kind === 'tool' || kind === 'agent.call') talk.tools!++;
    if (kind === 'message.assistant') talk.reply = node.text;
    return node;
  }

  looseStep(kind: string, id: string, ref: Position, rest: Partial<ViewNode>): ViewNode {
    const node = this.#step(kind, id, this.epoch, ref, rest);
    this.draft.loose.push(node);
    return node;
  }

  /** A step that is one whole record of text. */
  textStep(kind: string, id: string, from: string, text: string, flags?: string[]): ViewNode {
    return this.step(kind, id, this.textRecord(from, text, flags), { ...contentOf(text), flags });
  }

  #step(kind: string, id: string, parent: string, ref: Position, rest?: Partial<ViewNode>): ViewNode {
    if (id.endsWith('/')) id += `${ref.seq}/${ref.row}${ref.block === undefined ? '' : `:${ref.block}`}`;
    const node = this.#node(kind, id, parent, ref, rest);
    const { facts, options, withheld } = this.draft;
    facts.steps++;
    for (const flag of options.withholds ? (node.flags ?? []) : []) {
      if (!WITHHELD.includes(flag)) continue;
      withheld[flag]++;
      Object.assign(node, { text: undefined, state: 'omitted' });
    }
    return node;
  }
}
