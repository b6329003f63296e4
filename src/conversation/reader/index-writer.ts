import type { Conversation } from '../model/conversation.js';
import type { Stream } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';
import { isContainer, isErrorKind, isToolCall, Lane, laneOfKind } from '../model/vocabulary.js';
import { MAX_ROWS, ROWS_PER_OBJECT, tooLarge } from './errors.js';
import type { Kind, NodeFields } from './node-fields.js';
import { conform, STREAM } from './shapes.js';
import { TokenCache } from './tokens.js';

/**
 * The index starts with `summary.steps` rows, up to this many, so that a wrong count cannot exhaust memory. Once they
 * are filled the count is believed, since to copy a larger index again would stall the page.
 */
const MAX_PRESIZED_ROWS = 250_000;

/** Turns the nodes that have been read into rows of a conversation's index. */
export class IndexWriter {
  readonly kinds = new TokenCache((kind) => this.#describeKind(kind));
  readonly names = new TokenCache((name) => this.#nameIndex(name));
  readonly streams = new TokenCache((name) => this.#streamIndex(this.conversation.outlet.text(name, 'stream')));
  /** The talk being read, or -1. */
  talk = -1;
  readonly #nameIndexes = new Map([['', 0]]);
  readonly #noKind = this.#describeKind('');
  readonly #lastStepOfStream: number[] = [];
  #rows = 0;
  #hasUntimedSteps = false;
  #inputIncludesCache?: boolean;

  constructor(readonly conversation: Conversation) {}

  countRows(rows: number): void {
    if ((this.#rows += rows) > MAX_ROWS) throw tooLarge();
  }

  startTalk(start: number): void {
    this.countRows(ROWS_PER_OBJECT);
    const { talks, stepCount } = this.conversation;
    const stream = this.#streamIndex('');
    const talk = { stream, firstStep: stepCount, endStep: stepCount, start, end: 0, childrenStart: 0, childrenEnd: 0 };
    this.talk = talks.push(talk) - 1;
  }

  addNode(node: NodeFields, end: number): void {
    const kind = node.kind ?? this.#noKind;
    if (!kind.isStep) return;
    this.countRows(1);
    const { conversation } = this;
    const { steps, stepCount: step } = conversation;
    if (step === steps.start.length) {
      const announced = Math.min(
        conversation.summary?.steps ?? 0,
        step < MAX_PRESIZED_ROWS ? MAX_PRESIZED_ROWS : MAX_ROWS,
      );
      steps.resize(Math.ceil(announced > step ? announced : step * 1.5 + 64));
    }
    const stream = node.stream < 0 ? this.#streamIndex('') : node.stream;
    const previous = this.#lastStepOfStream[stream] ?? -1;
    this.#lastStepOfStream[stream] = step;

    let flags = this.#flagsOf(node, kind);
    if (node.atMs > 0) conversation.hasTimes = true;
    else {
      flags |= StepFlag.untimed;
      this.#hasUntimedSteps = true;
    }
    const timeMs = node.atMs || (previous < 0 ? (conversation.summary?.from ?? 0) : steps.timeMs[previous] + 1);

    steps.timeMs[step] = timeMs;
    steps.endMs[step] = timeMs + node.durationMs;
    steps.kind[step] = kind.name;
    steps.lane[step] = node.hasMcpServer && kind.lane === Lane.tools ? Lane.mcp : kind.lane;
    steps.flags[step] = flags;
    steps.stream[step] = stream;
    steps.talk[step] = this.talk;
    steps.parent[step] = -1;
    steps.position[step] = node.position || (previous < 0 ? 0 : steps.position[previous]);
    steps.name[step] = node.name;
    steps.model[step] = node.model;
    steps.textBytes[step] = node.textBytes;
    steps.resultBytes[step] = node.resultBytes;
    steps.start[step] = node.start;
    steps.end[step] = end;
    steps.childrenStart[step] = node.childrenStart;
    steps.childrenEnd[step] = node.childrenEnd;
    steps.idStart[step] = node.idStart;
    steps.idEnd[step] = node.idEnd;
    steps.idHash[step] = node.idHash;
    steps.textStart[step] = node.textStart;
    steps.textEnd[step] = node.textEnd;
    steps.resultStart[step] = node.resultStart;
    steps.resultEnd[step] = node.resultEnd;
    if (flags & StepFlag.hasUsage) this.#writeUsage(step, node);
    for (let inner = node.firstStep; inner < step; inner++) if (steps.parent[inner] < 0) steps.parent[inner] = step;

    if (this.talk >= 0) {
      const talk = conversation.talks[this.talk];
      if (talk.firstStep === step) talk.stream = stream;
      talk.endStep = step + 1;
    }
    conversation.addStep();
  }

  /** Places each step without a time a millisecond after the one before it. Call it when all steps have been read. */
  placeUntimedSteps(): void {
    if (!this.#hasUntimedSteps) return;
    const { conversation } = this;
    const { timeMs, endMs } = conversation.steps;
    const isTimed = (step: number) => !conversation.is(step, StepFlag.untimed);
    const firstTimeMs = timeMs.find((_, step) => step < conversation.stepCount && isTimed(step)) ?? 0;
    conversation.streams.forEach((_, stream) => {
      const ordered = conversation.stepsOf(stream);
      const firstTimed = ordered.findIndex(isTimed);
      let nextMs = firstTimed < 0 ? firstTimeMs : timeMs[ordered[firstTimed]] - firstTimed;
      if (firstTimed < 0) nextMs = timeMs[conversation.openersOf(stream)[0]] ?? nextMs;
      for (const step of ordered) {
        if (!isTimed(step)) {
          endMs[step] += nextMs - timeMs[step];
          timeMs[step] = nextMs;
        }
        nextMs = timeMs[step] + 1;
      }
    });
  }

  /** The node's flags, less those that mean nothing for its kind. */
  #flagsOf(node: NodeFields, kind: Kind): number {
    let { flags } = node;
    // Every step made from a record carries that record's flags, but only the reply itself is synthetic.
    if (kind.isSynthetic) flags |= StepFlag.synthetic;
    else if (!kind.isReply || !(flags & StepFlag.synthetic)) flags &= ~(StepFlag.synthetic | StepFlag.error);
    if (kind.isError) flags |= StepFlag.error;
    if (!kind.isToolCall) flags &= ~StepFlag.failed;
    const tokens = node.tokensIn + node.tokensOut + node.cacheRead + node.cacheWrite;
    if (!kind.isModelCall || tokens === 0) flags &= ~StepFlag.hasUsage;
    if (kind.isModelCall && tokens === 0 && this.#holdsSyntheticReply(node)) flags |= StepFlag.synthetic;
    return flags;
  }

  #holdsSyntheticReply({ firstStep }: NodeFields): boolean {
    const { conversation } = this;
    for (let inner = firstStep; inner < conversation.stepCount; inner++) {
      if (conversation.is(inner, StepFlag.synthetic)) return true;
    }
    return false;
  }

  #writeUsage(step: number, { tokensIn, tokensOut, cacheRead, cacheWrite }: NodeFields): void {
    const { steps, sessions } = this.conversation;
    // LangChain, whose session ids alone start with `ls-`, counts cached tokens in `in` as well.
    this.#inputIncludesCache ??= sessions[0]?.startsWith('ls-') ?? false;
    steps.tokensIn[step] = this.#inputIncludesCache ? Math.max(0, tokensIn - cacheRead - cacheWrite) : tokensIn;
    steps.tokensOut[step] = tokensOut;
    steps.cacheRead[step] = cacheRead;
    steps.cacheWrite[step] = cacheWrite;
  }

  #nameIndex(name: string): number {
    let index = this.#nameIndexes.get(name);
    if (index === undefined) {
      const { names, outlet } = this.conversation;
      index = names.push(conform(outlet.text(name), '') as string) - 1;
      this.#nameIndexes.set(name, index);
    }
    return index;
  }

  /** A node that names no stream belongs to the first, and a stream that is not listed is added. */
  #streamIndex(name: string): number {
    const { conversation } = this;
    if (!name && conversation.streams.length > 0) return 0;
    name ||= 'main';
    const known = conversation.streamNamed(name);
    if (known >= 0) return known;
    this.countRows(ROWS_PER_OBJECT);
    const unlisted = { id: `stream/${name}`, name, role: name === 'main' ? name : '' };
    return conversation.addStream(conform(unlisted, STREAM) as Stream);
  }

  #describeKind(kind: string): Kind {
    return {
      name: this.#nameIndex(kind),
      lane: laneOfKind(kind),
      isStep: !isContainer(kind),
      isModelCall: kind === 'llm.call',
      isToolCall: isToolCall(kind),
      isError: isErrorKind(kind),
      isReply: kind === 'message.assistant',
      isSynthetic: kind === 'message.synthetic',
    };
  }
}
