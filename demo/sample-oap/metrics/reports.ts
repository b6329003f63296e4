// What a sender reports about one conversation. Tokens, cost and MCP calls are counted from it, so they reconcile.
import type { Activity } from '../conversations/builder/draft.js';
import type { Random } from '../conversations/builder/random.js';
import { AGENTS } from '../conversations/names.js';
import type { EventMetric, MetricEvent } from './rules.js';

/** Millionths of a dollar for one input token. */
const PRICE_BY_MODEL: Record<string, number> = { 'claude-haiku-4-5': 1, 'claude-sonnet-4-5': 3, 'claude-opus-4-5': 5 };
const TYPES = [
  { type: 'input', field: 'in', priceFactor: 1 },
  { type: 'output', field: 'out', priceFactor: 5 },
  { type: 'cacheRead', field: 'cache_read', priceFactor: 0.1 },
  { type: 'cacheCreation', field: 'cache_write', priceFactor: 1.25 },
] as const;

export interface Sender {
  service: string;
  instance: string;
}

export function reportsOf({ service, instance }: Sender, { calls, mcpCalls }: Activity, random: Random): MetricEvent[] {
  const hasExporter = service === AGENTS['claude-code'];
  const events: MetricEvent[] = [];
  const reporterAt =
    (atMs: number, tool?: string) => (metric: EventMetric, value: number, labels?: Record<string, string>) =>
      events.push({ atMs, service, instance, tool, metric, labels, value });

  for (const { atMs, model, role, usage } of calls) {
    const report = reporterAt(atMs);
    const query_source = role === 'child' ? 'subagent' : role;
    let cost = 0;
    for (const { type, field, priceFactor } of TYPES) {
      report('tokens', usage[field], { type, model, query_source });
      cost += usage[field] * PRICE_BY_MODEL[model] * priceFactor;
    }
    if (!hasExporter) continue;
    report('cost_by_model', Math.round(cost), { model });
    if (role === 'main') reportWork(report, random);
  }
  if (hasExporter && calls.length > 0) reporterAt(calls[0].atMs)('sessions', 1);
  for (const { atMs, tool, outcome, durationMs } of mcpCalls) {
    const report = reporterAt(atMs, tool);
    report('mcp_calls', 1, { outcome });
    report('mcp_duration', durationMs);
  }
  return events;
}

/** These are made up: the scripts say nothing of them. */
function reportWork(
  report: (metric: EventMetric, value: number, labels?: Record<string, string>) => void,
  random: Random,
) {
  report('active_time', random.between(3000, 12_000), { type: 'cli' });
  if (random.chance(0.2)) report('active_time', random.between(4000, 20_000), { type: 'user' });
  if (random.chance(0.2)) {
    report('edit_decisions', 1, { decision: 'accept' });
    report('lines_of_code', random.between(2, 90), { type: 'added' });
    report('lines_of_code', random.between(0, 35), { type: 'removed' });
  }
  if (random.chance(0.02)) report('edit_decisions', 1, { decision: 'reject' });
  if (random.chance(0.03)) report('commits', 1);
  if (random.chance(0.01)) report('pull_requests', 1);
}
