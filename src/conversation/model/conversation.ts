import { Deferred } from '../../async/deferred.js';
import type { TimeSlice } from '../../async/scheduler.js';
import type {
  ChangeRecord,
  ConversationNode,
  ExecutionRecord,
  Head,
  Relation,
  StoredFile,
  Stream,
  Summary,
  Unresolved,
  Usage,
} from './document-types.js';
import { bisect, ByteStore, MAX_STRING_BYTES } from '../reader/byte-store.js';
import { CHANGE, conform, EXECUTION, NODE, RELATION } from '../reader/shapes.js';
import { hashText } from '../reader/tokens.js';
import type { Sieve } from '../search/sieve.js';
import { isIdField } from './id-fields.js';
import { RecordList, type RecordSource } from './record-list.js';
import { StepColumns, StepFlag } from './step-columns.js';
import { TextOutlet } from './text-outlet.js';

/** One input and all the work that answers it. Its steps are the indexes from `firstStep` up to `endStep`; `talkNode` has its label and reply. */
export interface Talk {
  /** An index into `Conversation.streams`. */
  stream: number;
  firstStep: number;
  /** It grows while the talk is read, and equals `firstStep` for a talk without steps. */
  endStep: number;
  /** Where its bytes are. The ends are 0 until they have been read. */
  start: number;
  end: number;
  childrenStart: number;
  childrenEnd: number;
}

/** The strings of a step whose place in the bytes is indexed, so that they can be read without parsing the step. */
export type IndexedField = 'id' | 'text' | 'result';

const ID_BUCKETS = 2 ** 14;
const longStringCode = new Deferred(() => import('./long-strings.js'));

/** The value of a JSON string, given with its quotes. */
const unquote = (literal: string) => (literal.includes('\\') ? (JSON.parse(literal) as string) : literal.slice(1, -1));

/**
 * One conversation: its bytes and a compact index of them. It starts empty, and `readConversation` fills it while
 * views already draw it. Views only read it. The bytes are private: every string in or from it has passed `outlet`.
 *
 * Steps, streams and talks are addressed by index, and an index never changes. Steps are numbered as they end in the
 * document, so a model call comes just after the steps inside it, and loose steps come last. That is not the order
 * to show them in: `stepsOf(stream)` is. Whatever the document's key order, `summary`, `sessions` and the listed
 * `streams` are there before the first step.
 *
 * Reading `steps` costs nothing. `idOf`, `textOf` and `resultOf` cost about a microsecond and `node` about ten, and
 * none is cached: call them for what is on screen. They give the first `MAX_STRING_BYTES` of a longer string.
 */
export class Conversation {
  #bytes = new ByteStore();
  readonly #recordSource: RecordSource = {
    parse: (start, end) => this.outlet.parse(this.#bytes.text(start, end)),
    idOf: (step) => this.idOf(step),
    idHashOf: (step) => this.steps.idHash[step],
  };

  /** The conversation's id, or ''. */
  id = '';
  summary: Summary | null = null;
  /** The last round that the document holds. */
  head: Head | null = null;
  /** The ids of the sessions that it draws on. The conversation's own comes first. */
  sessions: string[] = [];
  readonly files: StoredFile[] = [];
  /** As listed, the main one first; then any that only a step names, with the role ''. */
  readonly streams: Stream[] = [];
  /** References that the document could not follow. Those that were resolved later are listed too. */
  readonly unresolved: Unresolved[] = [];
  /** The talks of all streams, earliest first. */
  readonly talks: Talk[] = [];
  readonly changes = new RecordList<ChangeRecord>(this.#recordSource, CHANGE, 'step');
  readonly executions = new RecordList<ExecutionRecord>(this.#recordSource, EXECUTION, 'step');
  /** Views want `relationsOf` in relations.ts, which also works before this list has arrived. */
  readonly relations = new RecordList<Relation>(this.#recordSource, RELATION, 'from', 'to');

  /** The number of steps read so far. */
  stepCount = 0;
  readonly steps = new StepColumns();
  /** The strings that `steps.kind` and `steps.name` point to. */
  readonly names = [''];
  /** False while no step has a time of its own. Then `steps.timeMs` only gives an order: label no axis with it. */
  hasTimes = false;

  /** The whole document has been read and is valid. Until then, totals are partial. */
  complete = false;
  /** Reading is over: it is `complete`, or it failed and this is all there will be. */
  ended = false;
  /** Goes up with every change. Cache what you derive under it. */
  revision = 0;

  readonly #streamSteps: number[][] = [];
  readonly #streamsByName = new Map<string, number>();
  readonly #streamsById = new Map<string, number>();
  readonly #streamsByOpener = new Map<string, number[]>();
  readonly #lastInBucket = new Int32Array(ID_BUCKETS).fill(-1);
  #waiting: (() => void)[] = [];

  constructor(readonly outlet = new TextOutlet()) {}

  /** The summary's verification state, which holds only if the document was not cut off. */
  get state(): string | undefined {
    return this.ended && !this.complete ? 'incomplete' : this.summary?.state;
  }

  get bytesRead(): number {
    return this.#bytes.length;
  }

  /** The step with this id, or -1, which until `complete` means "not yet". Of duplicates it is the first. */
  indexOf(id: string): number {
    const { idHash, sameBucket } = this.steps;
    const hash = hashText(id);
    const candidates = [];
    for (let step = this.#lastInBucket[hash & (ID_BUCKETS - 1)]; step >= 0; step = sameBucket[step]) {
      if (idHash[step] === hash) candidates.push(step);
    }
    return candidates.findLast((step) => this.idOf(step) === id) ?? -1;
  }

  idOf(step: number): string {
    return this.#string(this.steps.idStart[step], this.steps.idEnd[step]);
  }

  kindOf(step: number): string {
    return this.names[this.steps.kind[step]];
  }

  /** Its tool's name, or ''. */
  nameOf(step: number): string {
    return this.names[this.steps.name[step]];
  }

  /** The preview of its text or tool input, or ''. */
  textOf(step: number): string {
    return this.#masked(step, StepFlag.cleanText, this.#string(this.steps.textStart[step], this.steps.textEnd[step]));
  }

  /** The preview of its result, or ''. */
  resultOf(step: number): string {
    return this.#masked(
      step,
      StepFlag.cleanResult,
      this.#string(this.steps.resultStart[step], this.steps.resultEnd[step]),
    );
  }

  /** Whether the document holds more of a step's text or result than `textOf`, `resultOf` and `node` give. */
  isLong(step: number, side: 'text' | 'result'): boolean {
    return this.#bytes.longStrings.has(this.steps[`${side}Start`][step]);
  }

  /** All that the document holds of a step's text or result, in pieces. */
  async wholeText(step: number, side: 'text' | 'result', slice: TimeSlice): Promise<string[]> {
    const { cleanPieces, stringPieces } = await longStringCode.load();
    const range: [number, number] = [this.steps[`${side}Start`][step], this.steps[`${side}End`][step]];
    return cleanPieces(this.outlet, await stringPieces(this.#bytes, range, slice), slice);
  }

  /** The JSON of a list's entry, of any size. */
  async wholeJson(range: [start: number, end: number], slice: TimeSlice): Promise<string> {
    const { cleanJson } = await longStringCode.load();
    return cleanJson(this.outlet, this.#bytes.text(...range), slice, isIdField);
  }

  /** Makes a quick test that rules out steps whose field cannot hold a search, without decoding that field. */
  prefilter(sieve: Sieve): (step: number, field: IndexedField) => boolean {
    const { steps } = this;
    const passes = (start: number, end: number) =>
      end > start && sieve(this.#bytes.slice(start, Math.min(end, start + MAX_STRING_BYTES)));
    return (step, field) => {
      if (field === 'id') return passes(steps.idStart[step], steps.idEnd[step]);
      if (field === 'text') return passes(steps.textStart[step], steps.textEnd[step]);
      return passes(steps.resultStart[step], steps.resultEnd[step]);
    };
  }

  /** The document as a file to save. Call it only once the conversation is `complete`. */
  toBlob(): Promise<Blob> {
    return this.outlet.jsonFile(this.#bytes.chunks);
  }

  /** Whether it has any of these `StepFlag` bits. */
  is(step: number, flags: number): boolean {
    return (this.steps.flags[step] & flags) !== 0;
  }

  /** A model call's tokens, or undefined if it reported none. */
  usageOf(step: number): Usage | undefined {
    if (!this.is(step, StepFlag.hasUsage)) return;
    const { tokensIn, tokensOut, cacheRead, cacheWrite } = this.steps;
    return { in: tokensIn[step], out: tokensOut[step], cache_read: cacheRead[step], cache_write: cacheWrite[step] };
  }

  /** A step with all its fields but `children`. Each has its declared type, and `usage` is as in the index. */
  node(step: number): ConversationNode {
    const { start, end, childrenStart, childrenEnd } = this.steps;
    const node = this.#parseNode(start[step], end[step], childrenStart[step], childrenEnd[step]);
    if (this.is(step, StepFlag.untimed)) node.at = 0;
    if (this.is(step, StepFlag.hasUsage)) node.usage = this.usageOf(step);
    return node;
  }

  /** A talk's own fields, such as `label` and `reply`. While it is being read, some may be missing. */
  talkNode(talk: number): ConversationNode {
    const { start, end, childrenStart, childrenEnd } = this.talks[talk];
    return this.#parseNode(start, end, childrenStart, childrenEnd);
  }

  /**
   * A stream's steps in reading order: by position, with loose steps merged in. It is the index's own list, free to
   * get and not to be changed. While loading, steps are appended or, for calls and loose steps, inserted.
   */
  stepsOf(stream: number): readonly number[] {
    return this.#streamSteps[stream] ?? [];
  }

  /** Where a step is in `stepsOf` its stream. */
  rankOf(step: number): number {
    const ordered = this.#streamSteps[this.steps.stream[step]];
    return bisect(ordered.length, (rank) => this.#precedes(ordered[rank], step));
  }

  /** The stream with this name (`main`), or -1. */
  streamNamed(name: string): number {
    return this.#streamsByName.get(name) ?? -1;
  }

  /** The stream with this id (`stream/main`), or -1. */
  streamWithId(id: string): number {
    return this.#streamsById.get(id) ?? -1;
  }

  /** The steps read so far that may have started a stream. Several are competing candidates: offer them all. */
  openersOf(stream: number): number[] {
    return this.streams[stream].opened_by.map(({ step }) => this.indexOf(step)).filter((step) => step >= 0);
  }

  /** The streams that a step started, or may have. */
  streamsOpenedBy(step: number): readonly number[] {
    return this.#streamsByOpener.get(this.idOf(step)) ?? [];
  }

  /** Resolves when more has been read, or reading has ended. Do not wait for it once `ended` is true. */
  progressed(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  // Only the code in reader/ calls the public methods below.

  /** Takes the store that the document is being read into. Nothing hands it out again. */
  useBytes(bytes: ByteStore): void {
    this.#bytes = bytes;
  }

  announceProgress(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  addStream(stream: Stream): number {
    const index = this.streams.push(stream) - 1;
    this.#streamSteps.push([]);
    if (!this.#streamsByName.has(stream.name)) this.#streamsByName.set(stream.name, index);
    if (!this.#streamsById.has(stream.id)) this.#streamsById.set(stream.id, index);
    for (const { step } of stream.opened_by) {
      const opened = this.#streamsByOpener.get(step) ?? [];
      if (step && opened.at(-1) !== index) opened.push(index);
      this.#streamsByOpener.set(step, opened);
    }
    return index;
  }

  /** Counts the next row of `steps`, which the caller has filled, and files it by id and by stream. */
  addStep(): void {
    const step = this.stepCount++;
    const bucket = this.steps.idHash[step] & (ID_BUCKETS - 1);
    this.steps.sameBucket[step] = this.#lastInBucket[bucket];
    this.#lastInBucket[bucket] = step;
    const ordered = this.#streamSteps[this.steps.stream[step]];
    if (ordered.length === 0 || this.#precedes(ordered[ordered.length - 1], step)) ordered.push(step);
    else ordered.splice(this.rankOf(step), 0, step);
  }

  /** Steps at one position keep the document's order, with loose ones last. */
  #precedes(first: number, second: number): boolean {
    const { position, talk, start } = this.steps;
    if (position[first] !== position[second]) return position[first] < position[second];
    return talk[first] < 0 === talk[second] < 0 ? start[first] < start[second] : talk[second] < 0;
  }

  /** The JSON string in a range of bytes, or '' for an empty range. */
  #string(start: number, end: number): string {
    return end > start ? unquote(this.#bytes.clippedText(start, end)) : '';
  }

  /** A search reads every text again, so one that has passed the outlet unchanged need not pass it twice. */
  #masked(step: number, cleanFlag: number, text: string): string {
    const masked = this.is(step, cleanFlag) ? text : this.outlet.text(text);
    if (masked === text) this.steps.flags[step] |= cleanFlag;
    return masked;
  }

  /**
   * Parses a node with a `0` in place of its children, which can be megabytes. While a talk is being read its `end` is
   * 0, and only the fields before its children are there.
   */
  #parseNode(start: number, end: number, childrenStart: number, childrenEnd: number): ConversationNode {
    const bytes = this.#bytes;
    const isWhole = end > 0;
    let json = isWhole && childrenStart === 0 ? bytes.clippedText(start, end) : '{}';
    if (childrenStart > 0)
      json = `${bytes.clippedText(start, childrenStart)}0${isWhole ? bytes.clippedText(childrenEnd, end) : '}'}`;
    const node = this.outlet.parse(json) as Record<string, unknown>;
    delete node.children;
    delete node.usage;
    return conform(node, NODE) as ConversationNode;
  }
}
