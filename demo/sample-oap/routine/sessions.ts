// The everyday work around the scripted stories. A session is only planned here, since writing a thousand
// conversations would take seconds. Its metrics and, when someone opens it, its conversation both follow the plan.
import type { Activity } from '../conversations/builder/draft.js';
import { Random } from '../conversations/builder/random.js';
import { TURN_END_MS, type Role } from '../conversations/builder/stream.js';
import type { Usage } from '../conversations/wire.js';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../src/time/zone.js';
import { MCP_TOOLS, RUNTIMES, SMALL_MODEL, type SampleRuntime } from './runtimes.js';

const CALL_GAP_MS = 40 * SECOND_MS;
const FEWEST_CALLS = 2;
export const ERRAND_GAP_MS = 4 * SECOND_MS;

/** A stream's last call is its reply. Each other one starts an errand, calls MCP tools, or else runs one command. */
export interface PlannedCall {
  atMs: number;
  usage: Required<Usage>;
  mcpCalls: Activity['mcpCalls'];
  errand?: PlannedStream;
}

export interface PlannedStream {
  role: Role;
  model: string;
  calls: PlannedCall[];
}

export interface Session {
  id: string;
  runtime: SampleRuntime;
  fromMs: number;
  toMs: number;
  main: PlannedStream;
}

function chanceOfWork({ dayStartsAtUtc, busyShare }: SampleRuntime, hourMs: number): number {
  if (dayStartsAtUtc === undefined) return busyShare;
  const hourOfWork = (new Date(hourMs).getUTCHours() - dayStartsAtUtc + 24) % 24;
  return hourOfWork >= 9 ? 0.02 : busyShare * (hourOfWork === 4 ? 0.2 : 1);
}

/** Calls whose context grows, and is cached from the second on. */
function planCalls(random: Random, count: number, fromMs: number, gapMs: number, startTokens: number): PlannedCall[] {
  let cachedTokens = 0;
  return Array.from({ length: count }, (_, index) => {
    const cache_write = index === 0 ? startTokens : random.between(200, 1400);
    const usage = { in: random.between(3, 90), out: random.between(120, 900), cache_read: cachedTokens, cache_write };
    cachedTokens += cache_write;
    return { atMs: fromMs + (index + 1) * gapMs, usage, mcpCalls: [] };
  });
}

function planErrand(random: Random, atMs: number): PlannedStream {
  if (random.chance(0.2)) {
    const calls = planCalls(random, random.between(3, 5), atMs, ERRAND_GAP_MS, random.between(9000, 20_000));
    return { role: 'child', model: SMALL_MODEL, calls };
  }
  // A small uncached call alone in its batch pulls OAP's average share far below the weighted one.
  const usage = { in: random.between(200, 900), out: random.between(10, 60), cache_read: 0, cache_write: 0 };
  return { role: 'auxiliary', model: SMALL_MODEL, calls: [{ atMs: atMs + ERRAND_GAP_MS, usage, mcpCalls: [] }] };
}

function planMcpCalls(random: Random, atMs: number): Activity['mcpCalls'] {
  const chosen = MCP_TOOLS.find(({ chancePerCall }) => random.chance(chancePerCall));
  if (!chosen) return [];
  const { tool, burst, typicalMs, failureShare } = chosen;
  return Array.from({ length: burst }, () => ({
    atMs,
    tool,
    outcome: random.chance(failureShare) ? 'failed' : random.chance(0.01) ? 'interrupted' : 'returned',
    durationMs: random.between(typicalMs * 0.4, typicalMs * 1.6),
  }));
}

/** One session that lies within the given hour. */
function planSession(runtime: SampleRuntime, hourMs: number, random: Random): Session {
  const minutes = random.between(Math.ceil(runtime.longestSessionMinutes / 2), runtime.longestSessionMinutes);
  // A runtime that works every hour keeps to a schedule, which leaves no hour-long gap.
  const fromMs = hourMs + (runtime.busyShare === 1 ? 5 : random.between(0, 59 - minutes)) * MINUTE_MS;
  const count = Math.max(FEWEST_CALLS, Math.floor((minutes * MINUTE_MS) / CALL_GAP_MS));
  const gapMs = Math.min(CALL_GAP_MS, Math.floor((minutes * MINUTE_MS) / (count + 0.5)));
  const calls = planCalls(random, count, fromMs, gapMs, random.between(28_000, 70_000));
  for (const call of calls.slice(0, -1)) {
    if (runtime.usesMcp) call.mcpCalls = planMcpCalls(random, call.atMs);
    if (call.mcpCalls.length === 0 && random.chance(0.2)) call.errand = planErrand(random, call.atMs);
  }
  const main = { role: 'main', model: runtime.model, calls } as const;
  return { id: random.uuid(), runtime, fromMs, toMs: calls.at(-1)!.atMs + TURN_END_MS, main };
}

/** The sessions that ended after `fromMs` and up to `toMs`. Those of an hour depend on the seed alone. */
export function sessionsEnded(seed: number, fromMs: number, toMs: number): Session[] {
  const sessions: Session[] = [];
  for (let hour = Math.floor(fromMs / HOUR_MS); hour * HOUR_MS <= toMs; hour++) {
    for (const runtime of RUNTIMES) {
      const random = new Random(`${seed} ${hour} ${runtime.instance}`);
      if (random.chance(chanceOfWork(runtime, hour * HOUR_MS)))
        sessions.push(planSession(runtime, hour * HOUR_MS, random));
    }
  }
  return sessions.filter((session) => session.toMs > fromMs && session.toMs <= toMs);
}

export const streamsOf = ({ main }: Session): PlannedStream[] => [
  main,
  ...main.calls.flatMap(({ errand }) => errand ?? []),
];

export const activityOf = (session: Session): Activity => ({
  calls: streamsOf(session).flatMap(({ role, model, calls }) =>
    calls.map(({ atMs, usage }) => ({ atMs, model, role, usage })),
  ),
  mcpCalls: session.main.calls.flatMap(({ mcpCalls }) => mcpCalls),
});
