// Answers are shared for some seconds, so a load's numbers can be older than the load.
import type { Demand } from '../oap/client.js';

const loads = new WeakMap<AbortSignal, { startedMs: number; oldestMs: number }>();
const firstAskedMs = new WeakMap<object, number>();

/** Runs a load, and says when the oldest answer that it used was asked for, in epoch milliseconds. */
export async function withReadTime<T>(ask: Demand, load: () => Promise<T>): Promise<{ result: T; readMs: number }> {
  const startedMs = Date.now();
  const times = { startedMs, oldestMs: startedMs };
  loads.set(ask.signal, times);
  return { result: await load(), readMs: times.oldestMs };
}

/** Counts an answer towards the read time of the load that uses it. */
export function noteAnswer<T extends object>(ask: Demand, answer: T): T {
  const times = loads.get(ask.signal);
  if (!times) return answer;
  const askedMs = firstAskedMs.get(answer) ?? times.startedMs;
  firstAskedMs.set(answer, askedMs);
  times.oldestMs = Math.min(times.oldestMs, askedMs);
  return answer;
}
