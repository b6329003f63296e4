import { Random } from '../conversations/builder/random.js';
import { HOUR_MS, MINUTE_MS } from '../server-zone.js';
import type { EventMetric, MetricEvent } from './rules.js';
import {
  MCP_TOOLS,
  PRICE_BY_MODEL,
  PRICE_FACTORS,
  RUNTIMES,
  SMALL_MODEL,
  type SampleRuntime,
} from './sample-agents.js';

type Usage = typeof PRICE_FACTORS;

function chanceOfWork({ dayStartsAtUtc, busyShare }: SampleRuntime, hourMs: number): number {
  if (dayStartsAtUtc === undefined) return busyShare;
  const time = new Date(hourMs);
  const hourOfWork = time.getUTCHours() - dayStartsAtUtc;
  if (hourOfWork < 0 || hourOfWork >= 9) return 0.02;
  const isWeekend = time.getUTCDay() % 6 === 0;
  return busyShare * (isWeekend ? 0.6 : 1) * (hourOfWork === 4 ? 0.2 : 1);
}

/** One session that lies within the given hour. */
function sessionEvents(runtime: SampleRuntime, hourMs: number, random: Random): MetricEvent[] {
  const { service, instance, hasExporter } = runtime;
  const between = (low: number, high: number) => random.between(Math.ceil(low), Math.ceil(high));
  const minutes = between(runtime.longestSessionMinutes / 2, runtime.longestSessionMinutes);
  // A runtime that works every hour keeps to a schedule, which leaves no hour-long gap.
  const startMs = hourMs + (runtime.busyShare === 1 ? 5 : between(0, 60 - minutes)) * MINUTE_MS;
  const events: MetricEvent[] = [];
  let atMs = startMs;
  let contextTokens = between(28_000, 70_000);

  const report = (metric: EventMetric, value: number, labels?: Record<string, string>, tool?: string) =>
    events.push({ atMs, service, instance, tool, metric, labels, value });

  function reportUsage(query_source: string, model: string, usage: Usage) {
    let cost = 0;
    for (const [type, tokens] of Object.entries(usage) as [keyof Usage, number][]) {
      report('tokens', tokens, { type, model, query_source });
      cost += tokens * PRICE_BY_MODEL[model] * PRICE_FACTORS[type];
    }
    if (hasExporter) report('cost_by_model', Math.round(cost), { model });
  }

  function reportModelCalls(source: string, model: string, context: number, isCold: boolean): number {
    const calls = isCold ? 1 : between(3, 9);
    const written = isCold ? Math.round(context * 0.4) : calls * between(300, 1500);
    const cacheRead = isCold ? context - written : calls * context;
    reportUsage(source, model, {
      input: calls * between(3, 90),
      output: calls * between(120, 900),
      cacheRead,
      cacheCreation: written,
    });
    return isCold ? 0 : written;
  }

  function reportExporterMinute() {
    report('active_time', between(15_000, 58_000), { type: 'cli' });
    if (random.chance(0.4)) report('active_time', between(4000, 40_000), { type: 'user' });
    if (random.chance(0.3)) {
      report('edit_decisions', between(1, 3), { decision: 'accept' });
      report('lines_of_code', between(2, 90), { type: 'added' });
      report('lines_of_code', between(0, 35), { type: 'removed' });
    }
    if (random.chance(0.03)) report('edit_decisions', 1, { decision: 'reject' });
    if (random.chance(0.04)) report('commits', 1);
    if (random.chance(0.012)) report('pull_requests', 1);
  }

  function reportMcpMinute() {
    for (const { tool, chancePerMinute, burst, typicalMs, failureShare } of MCP_TOOLS) {
      for (let calls = random.chance(chancePerMinute) ? burst : 0; calls > 0; calls--) {
        const outcome = random.chance(failureShare) ? 'failed' : random.chance(0.01) ? 'interrupted' : 'returned';
        report('mcp_calls', 1, { outcome }, tool);
        report('mcp_duration', between(typicalMs * 0.4, typicalMs * 1.6), undefined, tool);
      }
    }
  }

  if (hasExporter) report('sessions', 1);
  for (let minute = 0; minute < minutes; minute++, atMs += MINUTE_MS) {
    if (minute > 1 && random.chance(0.2)) {
      // A small uncached call alone in its batch pulls OAP's average share far below the weighted one.
      if (random.chance(0.6)) {
        const usage = { input: between(200, 900), output: between(10, 60), cacheRead: 0, cacheCreation: 0 };
        reportUsage('auxiliary', SMALL_MODEL, usage);
      }
      continue;
    }
    contextTokens += reportModelCalls('main', runtime.model, contextTokens, minute === 0);
    if (contextTokens > 170_000) contextTokens = between(30_000, 45_000);
    if (random.chance(0.25)) reportModelCalls('subagent', SMALL_MODEL, between(20_000, 60_000), false);
    if (hasExporter) reportExporterMinute();
    if (runtime.usesMcp) reportMcpMinute();
  }
  return events;
}

/** The sample agents' reports after `fromMs` and up to `toMs`. An hour's data depends on the seed alone. */
export function sampleEvents({ seed, fromMs, toMs }: { seed: number; fromMs: number; toMs: number }): MetricEvent[] {
  const events: MetricEvent[] = [];
  for (let hour = Math.floor(fromMs / HOUR_MS); hour * HOUR_MS <= toMs; hour++) {
    for (const runtime of RUNTIMES) {
      const random = new Random(`${seed} ${hour} ${runtime.instance}`);
      if (!random.chance(chanceOfWork(runtime, hour * HOUR_MS))) continue;
      const session = sessionEvents(runtime, hour * HOUR_MS, random);
      events.push(...session.filter(({ atMs }) => atMs > fromMs && atMs <= toMs));
    }
  }
  return events;
}
