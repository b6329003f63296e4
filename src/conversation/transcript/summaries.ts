// What a row says about the content that it hides.
import { LINE_LENGTH, plainLine } from '../content/plain-line.js';
import type { Conversation } from '../model/conversation.js';
import { highlightRanges } from '../search/search-terms.js';
import { StepFlag } from '../model/step-columns.js';
import { Lane } from '../model/vocabulary.js';

export interface WorkSummary {
  steps: number;
  /** The calls of each tool, most used first. */
  tools: [name: string, calls: number][];
  subagentCalls: number;
  failures: number;
  /** From the first step to the last result. Undefined unless two instants are known. */
  spanMs?: number;
}

export function summarizeWork(conversation: Conversation, work: readonly number[]): WorkSummary {
  const { lane, name, kind, flags, timeMs, endMs } = conversation.steps;
  const agentCall = conversation.names.indexOf('agent.call');
  const callsByName = new Map<number, number>();
  let [subagentCalls, failures, fromMs, toMs] = [0, 0, Infinity, -Infinity];
  for (const step of work) {
    if (lane[step] === Lane.tools || lane[step] === Lane.mcp) {
      callsByName.set(name[step], (callsByName.get(name[step]) ?? 0) + 1);
    }
    if (kind[step] === agentCall) subagentCalls++;
    if (flags[step] & StepFlag.failure) failures++;
    if (flags[step] & StepFlag.untimed) continue;
    fromMs = Math.min(fromMs, timeMs[step]);
    toMs = Math.max(toMs, endMs[step]);
  }
  const tools = [...callsByName]
    .filter(([index]) => index > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([index, calls]): [string, number] => [conversation.names[index], calls]);
  return { steps: work.length, tools, subagentCalls, failures, spanMs: toMs > fromMs ? toMs - fromMs : undefined };
}

const LEAD_LENGTH = 24;

/** One line that starts just before the first hit in a text, or '' without one. */
export function excerptAround(text: string, search: string): string {
  const line = plainLine(text);
  const [start] = highlightRanges(line, search)[0] ?? [];
  if (start === undefined) return '';
  const from = Math.max(0, start - LEAD_LENGTH);
  return (from > 0 ? '…' : '') + line.slice(from, from + LINE_LENGTH).replace(/^[\udc00-\udfff]/, '');
}
