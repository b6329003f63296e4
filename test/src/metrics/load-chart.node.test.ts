import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allowedExpressions } from '../../../src/metrics/allowed-expressions.js';
import { CATALOG, metricOf, TOKEN_TYPES } from '../../../src/metrics/catalog.js';
import { loadChart } from '../../../src/metrics/load-chart.js';
import { rankTools } from '../../../src/metrics/rankings/tools.js';
import { clientFor } from '../../../src/oap/client.js';
import { checkProperty } from '../../support/property.js';
import { mcpEvents, sampleOap, tokenEvents } from '../../support/sample-oap.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;
const NOW_MS = Date.parse('2026-09-26T12:20:30Z');
const service = 'Agent';
const byType = metricOf('tokens', 'type');
const ago = (hours, more = {}) => ({ atMs: NOW_MS - hours * HOUR_MS, service, instance: 'a', ...more });
const totals = ({ series }) => Object.fromEntries(series.map(({ name, total }) => [name, total]));

function backend(options) {
  const sample = sampleOap({ now: NOW_MS, ...options });
  const client = clientFor(sample.endpoint, sample.fetch);
  const load = (query) => loadChart(client, { timeZone: 'UTC', ...query }, { signal: new AbortController().signal });
  return { ...sample, client, load, chart: async (query) => (await load(query)).chart };
}

test('no data, zero and a value stay apart', async () => {
  const events = [...tokenEvents(ago(2 / 60), { input: 0 }), ...tokenEvents(ago(0), { input: 7 })];
  assert.deepEqual(await backend({ events }).chart({ metric: byType, from: 'now-2m' }), {
    range: { fromMs: NOW_MS - 150_000, toMs: NOW_MS + 30_000, bucket: 'minute' },
    timesMs: [NOW_MS - 150_000, NOW_MS - 90_000, NOW_MS - 30_000],
    series: [{ name: 'input', values: [0, null, 7], total: 7 }],
  });
});

test('data just outside the range gives no series', async () => {
  const { chart } = backend({ events: tokenEvents(ago(0.5), { input: 5 }) });
  assert.deepEqual((await chart({ metric: byType, from: 'now-15m' })).series, []);
  assert.deepEqual((await chart({ metric: metricOf('agent', 'commits') })).series, []);
});

test('the cache share is weighted by tokens, and the reported one is not', async () => {
  const { load } = backend({
    events: [
      ...tokenEvents(ago(5), { input: 100, cacheRead: 9800, cacheCreation: 100, output: 5000 }),
      ...tokenEvents(ago(2), { input: 100 }),
      ...tokenEvents(ago(1), { output: 50 }),
      { ...ago(5), metric: 'cache_read_share', value: 98 },
      { ...ago(2), metric: 'cache_read_share', value: 0 },
    ],
  });
  const { chart, reportedShare } = await load({
    metric: metricOf('agent', 'cache-share'),
    from: 'now-5h',
    withReportedShare: true,
  });
  assert.deepEqual(chart.series, [{ name: 'cache-share', values: [98, null, null, 0, null, null], total: 9800 / 101 }]);
  assert.equal(reportedShare, 49);
});

test('types and instance narrow tokens', async () => {
  const { chart } = backend({
    events: [
      ...tokenEvents(ago(1, { model: 'm1' }), { input: 1, output: 2, cacheRead: 400 }),
      ...tokenEvents(ago(2, { model: 'm2', source: 'auxiliary', instance: 'b' }), { input: 10, cacheRead: 800 }),
    ],
  });
  const types = ['output', 'input'];
  assert.deepEqual(totals(await chart({ metric: metricOf('tokens', 'model'), types })), { m1: 3, m2: 10 });
  assert.deepEqual(totals(await chart({ metric: byType, types })), { input: 11, output: 2 });
  assert.deepEqual(totals(await chart({ metric: metricOf('tokens', 'source'), instance: 'b' })), { auxiliary: 810 });
});

test('cost loses nothing, and an average time is the ratio of the sums', async () => {
  const tool = 'docs/search';
  const { chart } = backend({
    events: [
      { ...ago(1), metric: 'cost_by_model', labels: { model: 'm' }, value: 300 },
      ...[10, 20, 30].flatMap((durationMs) => mcpEvents(ago(3, { tool }), { durationMs })),
      ...mcpEvents(ago(1, { tool }), { durationMs: 941 }),
    ],
  });
  assert.deepEqual(totals(await chart({ metric: metricOf('agent', 'cost') })), { m: 0.0003 });
  const average = await chart({ metric: metricOf('tool', 'average-time'), tool, instance: 'ignored' });
  assert.deepEqual(average.series[0].values.filter(Boolean), [20, 941]);
  assert.equal(average.series[0].total, 250.25);
});

test('compare takes equal runs of complete buckets, in the same request', async () => {
  // One token in each hour bucket up to 6 hours ago, then ten; the bucket in progress is left out.
  const events = Array.from({ length: 20 }, (_, hours) =>
    tokenEvents(ago(hours), { input: hours > 6 ? 1 : 10 }),
  ).flat();
  const { chart, requests } = backend({ events });
  const { comparison, series } = await chart({ metric: byType, from: 'now-6h', compare: true });
  const at = (time) => Date.parse(`2026-09-${time}Z`);
  assert.equal(series[0].total, 70);
  assert.deepEqual(comparison.current.range, { fromMs: at('26T05:30'), toMs: at('26T11:30') });
  assert.deepEqual(comparison.previous.range, { fromMs: at('25T23:30'), toMs: at('26T05:30') });
  assert.deepEqual([comparison.current.total, comparison.previous.total], [60, 6]);
  assert.equal(requests.length, 2);
  assert.equal((await chart({ metric: byType, from: 'now-8d', compare: true })).comparison, null);
});

test('the allow-list is exactly what the catalog sends', async () => {
  // So many tools that their ranking asks for sums.
  const calls = Array.from({ length: 101 }, (_, n) => mcpEvents({ atMs: NOW_MS - HOUR_MS, service, tool: `s/${n}` }));
  const { load, requests, client } = backend({ events: [...tokenEvents(ago(1), { input: 1 }), ...calls.flat()] });
  await rankTools(client, {}, { signal: new AbortController().signal });
  const subsets = TOKEN_TYPES.reduce((sets, type) => sets.flatMap((set) => [set, [type, ...set]]), [[]]);
  const queries = CATALOG.flatMap((metric) =>
    ['', 'a'].flatMap((instance) =>
      subsets.map((types) => ({ metric, instance, tool: 't', types: types.length ? types : undefined })),
    ),
  );
  await Promise.all(queries.map((query) => load({ ...query, withReportedShare: query.metric.group === 'agent' })));
  const sent = requests.flatMap(({ variables }) => Object.values(variables)).filter((value) => /meter_/.test(value));
  assert.deepEqual(new Set(sent), allowedExpressions());
});

const NEW_YORK = { zone: 'America/New_York', retention: { minute: 400, hour: 400, day: 400 } };
const CHANGES_MS = [Date.parse('2026-03-08T07:00Z'), Date.parse('2026-11-01T06:00Z')];

test('across daylight saving, the total is that of the events in the covered range', () =>
  checkProperty(
    fc.asyncProperty(
      fc.constantFrom(...CHANGES_MS),
      fc.constantFrom([MINUTE_MS, 110], [HOUR_MS, 6], [DAY_MS, 12]),
      fc.tuple(fc.nat(1000), fc.nat(1000), fc.nat(1000)),
      fc.constantFrom(-1, 0, 1),
      async (changeMs, [unitMs, units], [a, b, c], side) => {
        // Before, around or after the change, but never through the repeated hour, whose halves OAP has merged.
        const lengthMs = Math.round((unitMs * units * (1000 + a)) / 2000);
        const gapMs = HOUR_MS + b * 7000;
        const fromMs = side > 0 ? changeMs + gapMs : changeMs - gapMs - lengthMs;
        const toMs = side < 0 ? changeMs - gapMs : changeMs + HOUR_MS + Math.max(0, side) * (b * 7000) + lengthMs;
        const now = Math.max(toMs, changeMs + (c - 200) * 10 * MINUTE_MS);
        const events = Array.from({ length: 300 }, (_, index) => ({
          atMs: Math.round(fromMs + ((index - 100) * (toMs - fromMs)) / 100),
          value: 1 + index,
          service,
          metric: 'commits',
        })).filter(({ atMs }) => atMs <= now);

        const { range, series, timesMs } = await backend({ ...NEW_YORK, now, events }).chart({
          metric: metricOf('agent', 'commits'),
          from: `${fromMs}`,
          to: `${toMs}`,
        });
        assert.ok(range.fromMs <= fromMs && fromMs < timesMs[1], 'the first bucket holds from');
        assert.ok(timesMs.at(-1) < toMs && toMs <= range.toMs, 'the last bucket holds to');
        const covered = events.filter(({ atMs }) => atMs >= range.fromMs && atMs < range.toMs);
        assert.equal(
          series[0].total,
          covered.reduce((total, { value }) => total + value, 0),
        );
      },
    ),
    60,
  ));

test("day buckets start at OAP's own midnights on both sides of a change, with compare too", async () => {
  const now = Date.parse('2026-11-10T17:00Z');
  const events = Array.from({ length: 60 }, (_, days) => ({
    atMs: now - days * DAY_MS,
    service,
    metric: 'commits',
    value: 1,
  }));
  const { timesMs, comparison } = await backend({ ...NEW_YORK, now, events }).chart({
    metric: metricOf('agent', 'commits'),
    from: '2026-10-20T04:30Z',
    compare: true,
  });
  assert.deepEqual([timesMs[0], timesMs.at(-1)], ['2026-10-20T04:00Z', '2026-11-10T05:00Z'].map(Date.parse));
  assert.deepEqual([comparison.current.total, comparison.previous.total], [21, 21]);
  assert.deepEqual(comparison.previous.range, { fromMs: Date.parse('2026-09-29T04:00Z'), toMs: timesMs[0] });
});

test('a range whose padded start falls in the skipped hour still loads', async () => {
  const events = [{ atMs: CHANGES_MS[0] + 20 * MINUTE_MS, service, metric: 'commits', value: 3 }];
  const { chart, requests } = backend({ ...NEW_YORK, now: CHANGES_MS[0] + 40 * MINUTE_MS, events });
  assert.deepEqual(totals(await chart({ metric: metricOf('agent', 'commits'), from: 'now-30m' })), { commits: 3 });
  assert.equal(requests.length, 3);
});
