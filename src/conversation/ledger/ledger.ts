// Every model call of a conversation, with its model and tokens. The document gives the calls and most counts. The
// stored files add what it lacks: the models, and the input of calls that never finished.
import type { Conversation } from '../model/conversation.js';
import type { Usage } from '../model/document-types.js';
import { StepFlag } from '../model/step-columns.js';

/** `out` is null for a call that never finished: the count in its record is only a placeholder. */
export type CallUsage = Omit<Usage, 'out'> & { out: number | null };

export interface CallFacts {
  /** Empty if its records name none, and null if they have not been read. */
  model: string | null;
  /** Null if nothing is known. */
  usage: CallUsage | null;
}

export interface LedgerCall extends CallFacts {
  /** The id of its step. */
  id: string;
  atMs: number;
}

/** Plain data, so that the gateway can send it as JSON. */
export interface Ledger {
  /** The last round that it covers. */
  round: number;
  /** Rounds or files were lost, so there may be calls that it does not list. */
  mayLackCalls: boolean;
  /** In the order of `modelCalls`. */
  calls: LedgerCall[];
  /** When each failed tool call was made. */
  failuresAtMs: number[];
}

/** A call that a model was really sent, whether or not it reported usage. */
export const isModelCall = (conversation: Conversation, step: number): boolean =>
  conversation.kindOf(step) === 'llm.call' && !conversation.is(step, StepFlag.synthetic);

/** Rounds or files were lost, so there may be calls that the document does not even list. */
export const mayLackCalls = ({ state }: Conversation): boolean => state === 'incomplete' || state === 'mismatch';

const stepsWhere = ({ stepCount }: Conversation, test: (step: number) => boolean) =>
  Array.from({ length: stepCount }, (_, step) => step).filter(test);

export const modelCalls = (conversation: Conversation): number[] =>
  stepsWhere(conversation, (step) => isModelCall(conversation, step));

/** A call's model, or '' while it is not known. */
export const modelOf = ({ names, steps }: Conversation, step: number): string => names[steps.model[step]];

/** A call's tokens, with the input of an unfinished one if a ledger has been applied. */
export function callUsage(conversation: Conversation, step: number): CallUsage | null {
  if (!conversation.is(step, StepFlag.inputOnly)) return conversation.usageOf(step) ?? null;
  const { tokensIn, cacheRead, cacheWrite } = conversation.steps;
  return { in: tokensIn[step], out: null, cache_read: cacheRead[step], cache_write: cacheWrite[step] };
}

/**
 * The ledger as far as it is known without reading a file.
 * @param known The ledger of another round. What it learnt from the files still holds, since files never change.
 */
export function startLedger(conversation: Conversation, known?: Ledger): Ledger {
  const { timeMs } = conversation.steps;
  const knownById = new Map(known?.calls.map((call) => [call.id, call]));
  const calls = modelCalls(conversation).map((step): LedgerCall => {
    const id = conversation.idOf(step);
    const earlier = knownById.get(id);
    const earlierInput = earlier?.usage ? { ...earlier.usage, out: null } : null;
    const model = modelOf(conversation, step) || (earlier?.model ?? null);
    return { id, atMs: timeMs[step], model, usage: callUsage(conversation, step) ?? earlierInput };
  });
  return {
    round: conversation.head?.round ?? 0,
    mayLackCalls: mayLackCalls(conversation),
    calls,
    failuresAtMs: stepsWhere(conversation, (step) => conversation.is(step, StepFlag.failed)).map(
      (step) => timeMs[step],
    ),
  };
}

/** Writes a conversation's own ledger into its index, so that all its views count the same tokens. */
export function applyLedger(conversation: Conversation, { calls }: Ledger): void {
  const { steps, names, outlet } = conversation;
  const nameIndexes = new Map<string, number>();
  let hasNewTokens = false;
  modelCalls(conversation).forEach((step, place) => {
    const { model, usage } = calls[place];
    if (model && steps.model[step] === 0) {
      if (!nameIndexes.has(model)) nameIndexes.set(model, names.push(outlet.text(model, 'model')) - 1);
      steps.model[step] = nameIndexes.get(model)!;
    }
    if (!usage || conversation.is(step, StepFlag.hasInput)) return;
    steps.flags[step] |= StepFlag.inputOnly;
    steps.tokensIn[step] = usage.in;
    steps.cacheRead[step] = usage.cache_read;
    steps.cacheWrite[step] = usage.cache_write;
    hasNewTokens = true;
  });
  // A new revision makes every view work out everything again, which models alone do not call for.
  if (hasNewTokens) conversation.revision++;
}
