// The built widgets must show what was pushed. Expected values come from the fixture alone, never from a server.
import assert from 'node:assert/strict';
import { AGENT, LAPTOP, ODD_AGENT, ODD_RUNTIME, RUNNER } from './fixture.js';
import { assertClose, totalsOf } from './widget-page.js';

const BUCKET_MS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };

const add = (events) => events.reduce((sum, { value }) => sum + value, 0);
const withLabel = (events, key, ...values) => events.filter(({ labels }) => values.includes(labels[key]));
const shareOf = (tokens) =>
  (100 * add(withLabel(tokens, 'type', 'cacheRead'))) /
  add(withLabel(tokens, 'type', 'input', 'cacheRead', 'cacheCreation'));

function totalsBy(events, key, scale = 1) {
  const names = new Set(events.map(({ labels }) => labels[key]));
  return Object.fromEntries([...names].map((name) => [name, add(withLabel(events, key, name)) / scale]));
}

/**
 * The batches' shares are 100 (09:15), 80 (16:59), 98 and 60 (17:00), 0 (17:01), 67 (17:30) and 70 (18:00); the
 * runner's are 60 and 67. OAP averages them within a bucket, cutting the fraction, and the gauge averages buckets.
 */
const rangesOf = (at) => [
  { bucket: 'minute', from: at('16:58'), to: at('18:01'), reported: (80 + 79 + 0 + 67 + 70) / 5, runnerReported: 63.5 },
  { bucket: 'hour', from: at('08:00'), to: at('19:00'), reported: (100 + 80 + 56 + 70) / 4, runnerReported: 63 },
  { bucket: 'day', from: at('00:00') - 20 * BUCKET_MS.day, to: at('20:00'), reported: 67, runnerReported: 63 },
];

async function checkRange(context, showOnPage, events, { bucket, from, to, reported, runnerReported }) {
  const show = (tag, attributes = {}) => showOnPage(tag, { service: AGENT, from, to, ...attributes });
  const totals = async (tag, attributes) => totalsOf((await show(tag, attributes)).data);
  const pushed = (metric, where = {}) =>
    events
      .filter((event) => event.metric === metric && event.atMs >= from && event.atMs < to)
      .filter((event) => Object.entries({ service: AGENT, ...where }).every(([key, value]) => event[key] === value));

  await context.test('each value lies in its own bucket, and the others are gaps', async () => {
    const { range, timesMs, series } = (await show('agent-tokens-chart')).data;
    assert.deepEqual([range.bucket, timesMs[0]], [bucket, from]);
    const inBuckets = timesMs.map((startMs) =>
      withLabel(pushed('tokens'), 'type', 'output').filter(
        ({ atMs }) => atMs >= startMs && atMs < startMs + BUCKET_MS[bucket],
      ),
    );
    assert.deepEqual(
      series.find(({ name }) => name === 'output').values,
      inBuckets.map((each) => (each.length > 0 ? add(each) : null)),
    );
  });

  for (const where of [{}, { instance: RUNNER }]) {
    const whose = where.instance ? "a runtime's" : "the agent's";
    const tokens = pushed('tokens', where);
    for (const [by, label] of Object.entries({ type: 'type', model: 'model', source: 'query_source' })) {
      await context.test(`${whose} tokens by ${by}`, async () => {
        assert.deepEqual(await totals('agent-tokens-chart', { by, ...where }), totalsBy(tokens, label));
      });
    }
    await context.test(`${whose} input and output tokens by model`, async () => {
      const expected = totalsBy(withLabel(tokens, 'type', 'input', 'output'), 'model');
      assert.deepEqual(await totals('agent-tokens-chart', { by: 'model', types: 'input,output', ...where }), expected);
    });
    await context.test(`${whose} two cache shares`, async () => {
      const { data, text } = await show('cache-share-gauge', where);
      assertClose(data.share, shareOf(tokens));
      assertClose(data.reportedShare, where.instance ? runnerReported : reported);
      const [shownShare] = /[\d.]+(?=%)/.exec(text);
      assert.ok(Math.abs(shownShare - shareOf(tokens)) < 0.11, text);
    });
    await context.test(`${whose} cost`, async () => {
      const expected = totalsBy(pushed('cost_by_model', where), 'model', 1e6);
      assert.deepEqual(await totals('agent-metric-chart', { metric: 'cost', ...where }), expected);
    });
  }

  await context.test('the other agent metrics; and no sessions is not 0 sessions', async () => {
    assert.deepEqual(await totals('agent-metric-chart', { metric: 'active-time' }), { user: 12.5, cli: 47.25 });
    assert.deepEqual(await totals('agent-metric-chart', { metric: 'lines-of-code' }), { added: 120 });
    assert.deepEqual(Object.values(await totals('agent-metric-chart', { metric: 'commits' })), [2]);
    assert.deepEqual(Object.values(await totals('agent-metric-chart', { metric: 'pull-requests' })), [1]);
    assert.deepEqual(await totals('agent-metric-chart', { metric: 'edit-decisions' }), { accept: 4, reject: 1 });
    assertClose(
      Object.values(await totals('agent-metric-chart', { metric: 'cache-share' }))[0],
      shareOf(pushed('tokens')),
    );
    assert.equal((await show('agent-metric-chart', { metric: 'sessions' })).status, 'empty');
  });

  await context.test('names with quotes, signs and CJK', async () => {
    const where = { service: ODD_AGENT, instance: ODD_RUNTIME };
    assert.deepEqual(await totals('agent-tokens-chart', where), totalsBy(pushed('tokens', where), 'type'));
  });

  const lists = { agents: ['service', AGENT, ODD_AGENT], runtimes: ['instance', LAPTOP, RUNNER] };
  for (const [of, [key, ...names]] of Object.entries(lists)) {
    await context.test(`the list of ${of}`, async () => {
      const { rows } = (await show('agent-list', { of })).data;
      assert.deepEqual(
        rows.map(({ name, tokens }) => [name, tokens]),
        names.map((name) => [name, add(pushed('tokens', { [key]: name }))]),
      );
      for (const { name, cacheShare } of rows) assertClose(cacheShare, shareOf(pushed('tokens', { [key]: name })));
    });
  }

  await context.test('MCP tools, ranked by their totals', async () => {
    assert.deepEqual((await show('mcp-tool-list')).data.rows, [
      { name: 'docs/search', calls: 12, failed: 0, durationMs: 600 },
      { name: 'browser/screenshot', calls: 9, failed: 2, durationMs: 7020 },
      { name: 'db/query', calls: 5, failed: 0, durationMs: 2831 },
    ]);
  });

  await context.test("one MCP tool's charts", async () => {
    const tool = 'db/query';
    assert.deepEqual(Object.values(await totals('mcp-tool-chart', { tool, metric: 'calls' })), [5]);
    assert.deepEqual(Object.values(await totals('mcp-tool-chart', { tool, metric: 'time' })), [2831]);
    assert.deepEqual(await totals('mcp-tool-chart', { tool, metric: 'outcomes' }), { returned: 3, interrupted: 2 });
    assertClose(Object.values(await totals('mcp-tool-chart', { tool, metric: 'average-time' }))[0], 2831 / 5);
  });
}

export async function checkPushedTotals(context, show, events, at) {
  for (const range of rangesOf(at)) {
    await context.test(`by ${range.bucket}`, (context) => checkRange(context, show, events, range));
  }
}
