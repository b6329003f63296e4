import { MAX_DATE_MS } from '../../text/format.js';
import { BLOCKS, ROWS, StepFlag } from '../model/step-columns.js';
import type { IndexWriter } from './index-writer.js';
import type { Key, Visitor } from './json-scanner.js';
import { NodeFields } from './node-fields.js';
import { hashToken, TokenCache } from './tokens.js';

const MAX_COUNT = 2 ** 32 - 1;
const MAX_SEQ = 2 ** 20 - 1;

const TOKEN_KEYS: Key[] = ['in', 'out', 'cache_read', 'cache_write'];
const words = new TokenCache((word) => word);
const recordFlags = new TokenCache((flag) =>
  flag === 'synthetic' ? StepFlag.synthetic : flag === 'error' ? StepFlag.error : 0,
);

/**
 * Collects the indexed fields of one node, in whatever order they come, and hands them over when it ends. There is one
 * visitor for each level of the tree, used again for every node on that level.
 */
export class NodeVisitor extends NodeFields implements Visitor {
  readonly #writer: IndexWriter;
  readonly #isTalk: boolean;
  #child?: NodeVisitor;
  /** The field whose members are being read, or '' for the node's own. `role` is an entry of `provider_bodies`. */
  #within: Key = '';

  constructor(writer: IndexWriter, isTalk = false) {
    super();
    this.#writer = writer;
    this.#isTalk = isTalk;
  }

  /** Starts on the node at `offset`. */
  begin(offset: number): this {
    this.kind = undefined;
    this.stream = -1;
    this.hasMcpServer = false;
    this.model = 0;
    this.name = this.flags = this.atMs = this.durationMs = this.position = this.textBytes = this.resultBytes = 0;
    this.tokensIn = this.tokensOut = this.cacheRead = this.cacheWrite = this.childrenStart = this.childrenEnd = 0;
    this.idStart = this.idEnd = this.textStart = this.textEnd = this.resultStart = this.resultEnd = this.idHash = 0;
    this.firstStep = this.#writer.conversation.stepCount;
    this.start = offset;
    if (this.#isTalk) this.#writer.startTalk(offset);
    return this;
  }

  enter(key: Key, isArray: boolean, offset: number): Visitor | undefined {
    const within = this.#within;
    if (within === 'usage') this.#rejectCount(key);
    if (within === 'children' && !isArray) return (this.#child ??= new NodeVisitor(this.#writer)).begin(offset);
    if (within === 'provider_bodies' && !isArray) key = 'role';
    else if (within !== '') return;
    else if (key === 'children' && isArray) {
      this.childrenStart = offset;
      if (this.#isTalk) this.#writer.conversation.talks[this.#writer.talk].childrenStart = offset;
    } else if (key === 'usage' && !isArray) this.flags |= StepFlag.hasUsage;
    else if (isArray ? key !== 'provider_bodies' && key !== 'flags' : key !== 'ref' && key !== 'attrs') return;
    this.#within = key;
    return this;
  }

  leave(offset: number): void {
    const within = this.#within;
    this.#within = within === 'role' ? 'provider_bodies' : '';
    if (within === 'children') this.childrenEnd = offset;
    if (within !== '') return;
    if (this.#isTalk) this.#endTalk(offset);
    else this.#writer.addNode(this, offset);
  }

  string(key: Key, bytes: Uint8Array, start: number, end: number, offset: number, endOffset: number): void {
    const within = this.#within;
    if (within === 'flags') this.flags |= recordFlags.get(bytes, start, end);
    if (key === '') return;
    if (within === '') {
      if (key === 'id') {
        this.idStart = offset;
        this.idEnd = endOffset;
        this.idHash = hashToken(bytes, start, end);
      } else if (key === 'text') {
        this.textStart = offset;
        this.textEnd = endOffset;
      } else if (key === 'result') {
        this.resultStart = offset;
        this.resultEnd = endOffset;
      } else if (key === 'kind') this.kind = this.#writer.kinds.get(bytes, start, end);
      else if (key === 'stream') this.stream = this.#writer.streams.get(bytes, start, end);
      else if (key === 'name') this.name = this.#writer.names.get(bytes, start, end);
      else if (key === 'model') this.model = this.#writer.names.get(bytes, start, end);
      else if (key === 'request_to_result_join') this.flags |= StepFlag.hasDuration;
    } else if (within === 'attrs') {
      if (key === 'mcp_server') this.hasMcpServer = end - start > 2;
      else if (key === 'history' && words.get(bytes, start, end) === 'changed') this.flags |= StepFlag.historyChanged;
      else if (key === 'system_changed' && words.get(bytes, start, end) === 'yes') this.flags |= StepFlag.systemChanged;
    } else if (within === 'usage') this.#rejectCount(key);
    else if (within === 'role' && key === 'role' && words.get(bytes, start, end) === 'request') {
      this.flags |= StepFlag.hasPrompt;
    }
  }

  atom(key: Key, value: unknown): void {
    const within = this.#within;
    if (value === true && key === 'failed' && within === '') this.flags |= StepFlag.failed;
    if (within === 'usage' && value !== null && value !== Number(value) >>> 0) this.#rejectCount(key);
    if (typeof value !== 'number' || !(value >= 0 && value <= MAX_DATE_MS)) return;
    const count = Math.floor(Math.min(value, MAX_COUNT));
    if (within === '') {
      if (key === 'at') this.atMs = value;
      else if (key === 'bytes') this.textBytes = count;
      else if (key === 'result_bytes') this.resultBytes = count;
      else if (key === 'request_to_result_ms') {
        this.durationMs = value;
        this.flags |= StepFlag.hasDuration;
      }
    } else if (within === 'ref') {
      if (key === 'seq') this.position += Math.min(count, MAX_SEQ) * ROWS * BLOCKS;
      else if (key === 'row') this.position += Math.min(count, ROWS - 1) * BLOCKS;
      else if (key === 'block') this.position += Math.min(count + 1, BLOCKS - 1);
    } else if (within === 'usage') {
      if (key === 'in') this.tokensIn = count;
      else if (key === 'out') this.tokensOut = count;
      else if (key === 'cache_read') this.cacheRead = count;
      else if (key === 'cache_write') this.cacheWrite = count;
    }
  }

  /** A token count that is not a whole number makes the call's usage unknown. Reading it as 0 would give wrong totals. */
  #rejectCount(key: Key): void {
    if (TOKEN_KEYS.includes(key)) this.flags &= ~StepFlag.hasUsage;
  }

  #endTalk(end: number): void {
    const writer = this.#writer;
    // A damaged document can list a step among the talks. `addNode` keeps that, and ignores a real talk.
    if (this.kind) writer.addNode(this, end);
    const talk = writer.conversation.talks[writer.talk];
    talk.end = end;
    talk.childrenEnd = this.childrenEnd;
    if (talk.firstStep === talk.endStep && this.stream >= 0) talk.stream = this.stream;
    writer.talk = -1;
  }
}
