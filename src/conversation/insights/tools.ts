import type { Excerpt } from '../excerpt/excerpt.js';
import type { Conversation } from '../model/conversation.js';
import { StepFlag } from '../model/step-columns.js';
import { isToolCall } from '../model/vocabulary.js';
import { derivedFor } from './scope.js';

const MIN_LOOP_CALLS = 3;

export interface ToolUse {
  /** The tool's name, or '' if the stored file that named it has expired. */
  name: string;
  calls: number;
  failures: number;
  resultBytes: number;
  /** From request to result, waiting included. Null if no call was timed. */
  medianMs: number | null;
  slowestMs: number | null;
  /** The call to look at first: the first that failed, else the slowest, else the first. */
  step: number;
}

/** Identical tool calls with no other tool call of their stream between them. */
export interface Loop {
  /** The first of them. */
  step: number;
  calls: number;
  failures: number;
}

function median(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Compares the tool, the input's size and its preview. A call whose input is unknown equals no other. */
function isSameCall(conversation: Conversation, first: number, second: number): boolean {
  const { name, textBytes, textEnd } = conversation.steps;
  if (name[first] !== name[second] || textBytes[first] !== textBytes[second]) return false;
  return textEnd[first] > 0 && textEnd[second] > 0 && conversation.textOf(first) === conversation.textOf(second);
}

/** Tool and subagent calls: by tool, most called first, and the possible loops, longest first. */
export const toolUse = derivedFor((conversation, excerpt?: Excerpt) => {
  const { steps, names } = conversation;
  const isCall = names.map(isToolCall);
  const byName = new Map<number, { use: ToolUse; durationsMs: number[] }>();
  const loops: Loop[] = [];
  conversation.streams.forEach((_, stream) => {
    let repeat: Loop | undefined;
    for (const step of (excerpt ?? conversation).stepsOf(stream)) {
      if (!isCall[steps.kind[step]]) continue;
      let tool = byName.get(steps.name[step]);
      if (!tool) {
        const name = conversation.nameOf(step);
        const use = { name, calls: 0, failures: 0, resultBytes: 0, medianMs: null, slowestMs: null, step };
        byName.set(steps.name[step], (tool = { use, durationsMs: [] }));
      }
      const { use, durationsMs } = tool;
      const failed = Number(conversation.is(step, StepFlag.failed));
      if (failed && use.failures === 0) use.step = step;
      use.calls++;
      use.failures += failed;
      use.resultBytes += steps.resultBytes[step];
      if (conversation.is(step, StepFlag.hasDuration)) {
        const durationMs = steps.endMs[step] - steps.timeMs[step];
        durationsMs.push(durationMs);
        if (durationMs > (use.slowestMs ?? -1)) {
          use.slowestMs = durationMs;
          if (use.failures === 0) use.step = step;
        }
      }

      if (!repeat || !isSameCall(conversation, repeat.step, step)) repeat = { step, calls: 0, failures: 0 };
      repeat.failures += failed;
      if (++repeat.calls === MIN_LOOP_CALLS) loops.push(repeat);
    }
  });
  const tools: ToolUse[] = [...byName.values()].map(({ use, durationsMs }) => ({
    ...use,
    medianMs: durationsMs.length > 0 ? median(durationsMs) : null,
  }));
  return {
    tools: tools.sort((a, b) => b.calls - a.calls),
    loops: loops.sort((a, b) => b.calls - a.calls),
    failures: tools.reduce((sum, { failures }) => sum + failures, 0),
  };
});
