// Expected costs are worked out by hand from the makers' prices, in USD per million tokens (in, out, read, write):
// Sonnet 4.5 is 3, 15, 0.30, 3.75; Haiku 4.5 is 1, 5, 0.10, 1.25.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { SampleData } from '../../../demo/sample-oap/sample-data.js';
import { allowedExpressions } from '../../../src/metrics/allowed-expressions.js';
import { metricOf } from '../../../src/metrics/catalog.js';
import { chartRows } from '../../../src/metrics/chart-csv.js';
import { describeChartCost } from '../../../src/metrics/cost/describe.js';
import { loadChart } from '../../../src/metrics/load-chart.js';
import { rankAgents } from '../../../src/metrics/rankings/agents.js';
import { describeRankedCosts } from '../../../src/metrics/rankings/describe.js';
import { rankTools } from '../../../src/metrics/rankings/tools.js';
import { clientFor } from '../../../src/oap/client.js';
import { shortModelNames } from '../../../src/prices/model-id.js';
import { ENGLISH } from '../../../src/text/locale.js';
import { mcpEvents, sampleOap, tokenEvents } from '../../support/sample-oap.js';

const NOW_MS = Date.parse('2026-09-26T12:20:30Z');
const [SONNET, HAIKU] = ['claude-sonnet-4-5', 'claude-haiku-4-5'];
const MILLION_EACH = { input: 1e6, output: 1e6, cacheRead: 1e6, cacheCreation: 1e6 };
const demand = { signal: new AbortController().signal };

const at = (hours: number, more = {}) => ({ atMs: NOW_MS - hours * 3_600_000, service: 'A', instance: 'a', ...more });
const used = (hours: number, model: string, tokens: object, more = {}) =>
  tokenEvents({ ...at(hours, more), model }, tokens);
const paid = (hours: number, model: string, usd: number, more = {}) => [
  { ...at(hours, more), metric: 'cost_by_model', labels: { model }, value: usd * 1e6 },
];
const totals = ({ series }) => Object.fromEntries(series.map(({ name, total }) => [name, total]));

function backend(...events: object[][]) {
  const { endpoint, fetch, requests } = sampleOap({ now: NOW_MS, events: events.flat() });
  const client = clientFor(endpoint, fetch);
  const chart = (query = {}) => loadChart(client, { metric: metricOf('agent', 'cost'), ...query }, demand);
  return { client, chart, requests };
}

it('keeps a reported cost, estimates the other models at base rates, and names the unpriced', async () => {
  const { chart, requests } = backend(
    used(2, SONNET, MILLION_EACH),
    used(2, HAIKU, MILLION_EACH),
    paid(2, HAIKU, 0.5),
    used(2, 'in-house', { input: 7 }),
    used(2, '<synthetic>', { input: 0 }),
  );
  const loaded = await chart();
  assert.deepEqual(totals(loaded.chart), { [HAIKU]: 0.5, [SONNET]: 22.05 });
  assert.deepEqual(
    [loaded.chart.estimated, loaded.chart.isLowerBound, loaded.chart.unpriced],
    [true, true, ['in-house']],
  );
  assert.match(describeChartCost(ENGLISH, loaded), /left out: in-house\. ≈ .* list prices of .* not a bill\. One-hour/);
  assert.ok(chartRows(loaded.chart, 'usd', loaded.entity)[0].includes(`${SONNET} (usd, estimated)`));
  assert.equal(requests.length, 2);

  const off = await chart({ prices: 'none' });
  assert.deepEqual(
    [totals(off.chart), off.chart.estimated, off.chart.unpriced],
    [{ [HAIKU]: 0.5 }, false, [SONNET, 'in-house']],
  );
});

it('counts a model once when the two senders spell it, or the agent, differently', async () => {
  const { chart, client } = backend(
    used(2, `${SONNET}-20250929`, MILLION_EACH),
    paid(2, `us.anthropic.${SONNET}-20250929-v1:0[1m]`, 20),
    used(2, HAIKU, MILLION_EACH, { service: 'Claude Code' }),
    paid(2, HAIKU, 7, { service: 'claude-code' }),
    used(2, HAIKU, { input: 1e6 }, { service: 'Other' }),
  );
  assert.deepEqual(totals((await chart({ metric: metricOf('cost', 'agent') })).chart), {
    A: 20,
    'claude-code': 7,
    Other: 1,
  });
  assert.deepEqual(totals((await chart({ service: 'Claude Code' })).chart), { [HAIKU]: 7.35 });
  assert.match(
    describeRankedCosts(ENGLISH, await rankAgents(client, 'agents', {}, demand)),
    /All agents counts it once/,
  );
});

it('decides for each period whether a cost was reported, and notices a report that covers only a part', async () => {
  const { chart } = backend(used(26, SONNET, { input: 1e6 }), used(2, SONNET, { input: 1e6 }), paid(2, SONNET, 2));
  const { current, previous } = (await chart({ compare: true })).chart.comparison;
  assert.deepEqual([current.total, current.estimated, previous.total, previous.estimated], [2, undefined, 3, true]);
  const both = await chart({ from: 'now-2d' });
  assert.deepEqual(
    [totals(both.chart), both.chart.isLowerBound, both.cost.partlyReported],
    [{ [SONNET]: 2 }, true, [SONNET]],
  );
});

it('estimates the sample agent’s cost as the sample’s exporter reports it', async () => {
  const fromMs = NOW_MS - 12 * 3_600_000;
  const events = new SampleData({ seed: 7, nowMs: NOW_MS }, fromMs)
    .takeEvents(NOW_MS)
    .filter(({ atMs, service }) => atMs > fromMs && service === 'Claude Code');
  const reported = events.filter(({ metric }) => metric === 'cost_by_model');
  const { chart } = await backend(events.filter(({ metric }) => metric === 'tokens')).chart({ service: 'Claude Code' });
  const estimatedUsd = chart.series.reduce((usd, { total }) => usd + total, 0);
  const reportedUsd = reported.reduce((usd, { value }) => usd + value / 1e6, 0);
  // The exporter rounds each report to a millionth.
  assert.ok(reportedUsd > 10 && Math.abs(estimatedUsd - reportedUsd) < reported.length / 2e6);
});

it('prices each bucket at the rates of its time', async () => {
  const { chart } = backend(used(20, 'own', { input: 1e6 }), used(2, 'own', { input: 1e6 }));
  const models = [
    { model: 'own', per_million: { in: 10, out: 0 } },
    { model: 'own', from: '2026-09-26', per_million: { in: 4, out: 0 } },
  ];
  assert.deepEqual(totals((await chart({ prices: JSON.stringify({ models }) })).chart), { own: 14 });
});

it('adds up all agents, and weighs their cache share by tokens', async () => {
  const { chart, client } = backend(
    used(2, HAIKU, { input: 100, cacheRead: 800 }),
    used(2, HAIKU, { input: 100 }, { service: 'B' }),
    used(2, HAIKU, { output: 5 }, { service: 'B', instance: 'b' }),
    ...['A', 'B'].map((service) => mcpEvents(at(2, { service, tool: 'x/y' }))),
  );
  const all = async (group, keyword, more = {}) =>
    totals((await chart({ service: '*', metric: metricOf(group, keyword), ...more })).chart);
  assert.deepEqual(await all('tokens', 'type'), { input: 200, output: 5, cacheRead: 800 });
  assert.deepEqual(await all('agent', 'cache-share'), { 'cache-share': 80 });
  assert.deepEqual(await all('tokens', 'agent'), { A: 900, B: 105 });
  assert.deepEqual(await all('tokens', 'runtime'), { a: 1000, b: 5 });
  assert.deepEqual(await all('tokens', 'agent', { types: ['input'], instance: 'a' }), { A: 100, B: 100 });
  assert.deepEqual(await all('tool', 'calls', { tool: 'x/y' }), { calls: 2 });
  const runtimes = await rankAgents(client, 'runtimes', { service: '*' }, demand);
  assert.deepEqual(
    runtimes.rows.map(({ name, tokens }) => [name, tokens]),
    [
      ['a', 1000],
      ['b', 5],
    ],
  );
  assert.equal((await rankTools(client, { service: '*' }, demand)).rows[0].calls, 2);
});

it('joins all but the five greatest runtimes, in both periods', async () => {
  const runtimes = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((count) => [
    used(2, HAIKU, { input: count * 1e6 }, { instance: `r${count}` }),
    used(30, HAIKU, { input: 1e6 }, { instance: `r${count}` }),
  ]);
  const { chart } = await backend(...runtimes).chart({ metric: metricOf('cost', 'runtime'), compare: true });
  assert.deepEqual(totals(chart), { r8: 8, r7: 7, r6: 6, r5: 5, r4: 4, '(others)': 6 });
  assert.deepEqual([totals(chart.comparison.previous)['(others)'], chart.comparison.previous.total], [3, 8]);
});

it('asks only what the gateway allows', () => {
  for (const family of ['', 'instance_'])
    assert.ok(allowedExpressions().has(`meter_ai_agent_${family}tokens_by_model`));
});

it('shortens a cloud’s model ids only as far as they stay apart', () => {
  const sonnet = 'anthropic.claude-sonnet-4-5-20250929-v1:0';
  const arn = 'arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/';
  assert.deepEqual(
    shortModelNames([
      `us.${sonnet}`,
      `eu.${sonnet}`,
      `us.${sonnet}[1m]`,
      `${arn}a1`,
      `${arn}a2`,
      'claude-opus-4-5-20251101',
    ]),
    [`us ${SONNET}`, `eu ${SONNET}`, `${SONNET}[1m]`, '…/a1', '…/a2', 'claude-opus-4-5-20251101'],
  );
});
