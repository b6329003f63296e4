// Widgets share OAP's answers for some seconds, so the numbers that a load gets can be older than the load. This file
// tracks how old they are.
import type { Demand } from '../oap/client.js';

const loads = new WeakMap<AbortSignal, { startedMs: number; oldestMs: number }>();
const firstAskedMs = new WeakMap<object, number>();

/** Runs a load, and says when the oldest answer that it used was asked for, in epoch milliseconds. */
export async function withReadTime<T>(demand: Demand, load: () => Promise<T>): Promise<{ result: T; readMs: number }> {
  const startedMs = Date.now();
  const times = { startedMs, oldestMs: startedMs };
  loads.set(demand.signal, times);
  return { result: await load(), readMs: times.oldestMs };
}

/** Records that the load behind `demand` used this answer, and returns the answer. */
export function noteAnswer<T extends object>(demand: Demand, answer: T): T {
  const times = loads.get(demand.signal);
  if (!times) return answer;
  const askedMs = firstAskedMs.get(answer) ?? times.startedMs;
  firstAskedMs.set(answer, askedMs);
  times.oldestMs = Math.min(times.oldestMs, askedMs);
  return answer;
}
