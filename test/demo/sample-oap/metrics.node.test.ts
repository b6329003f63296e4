import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mcpEvents, sampleOap, tokenEvents } from '../../support/sample-oap.js';

// 18:00 on the server, which is at +0530.
const NOW_MS = Date.parse('2026-09-26T12:30:00Z');
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const LAST_MINUTES = { start: '2026-09-26 1758', end: '2026-09-26 1800', step: 'MINUTE' };
const QUERY = `query ($e: String!, $entity: Entity!, $d: Duration!) {
  m: execExpression(expression: $e, entity: $entity, duration: $d) {
    error results { metric { labels { value } } values { id value } }
  }
}`;

const ago = (minutes, rest = {}) => ({ atMs: NOW_MS - minutes * MINUTE_MS, service: 'Claude Code', ...rest });

function server(options) {
  const { endpoint, fetch, oap } = sampleOap({ now: NOW_MS, ...options });
  const post = (query, variables?) =>
    fetch(`${endpoint}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    });
  const reply = async (expression, d = LAST_MINUTES) => {
    const variables = {
      e: expression.replace('@', 'meter_ai_agent_'),
      entity: { serviceName: 'Claude Code', normal: true },
      d,
    };
    return (await post(QUERY, variables)).json();
  };
  const points = async (expression, d?) => (await reply(expression, d)).data.m.results[0].values;
  const values = async (expression, d?) => (await points(expression, d)).map(({ value }) => value);
  return { oap, post, reply, points, values };
}

test('a series includes both ends, and tells an idle bucket from a zero', async () => {
  const { points } = server({
    events: [...tokenEvents(ago(2), { input: 3, output: 4 }), ...tokenEvents(ago(0), { input: 0 })],
  });
  assert.deepEqual(await points('@tokens'), [
    { id: String(NOW_MS - 2 * MINUTE_MS), value: '7' },
    { id: String(NOW_MS - MINUTE_MS), value: null },
    { id: String(NOW_MS), value: '0' },
  ]);
});

test('a range of more than 500 steps spoils the whole reply', async () => {
  const { reply, values } = server({ events: [] });
  assert.equal((await values('@tokens', { ...LAST_MINUTES, start: '2026-09-26 0940' })).length, 501);
  const { data, errors } = await reply('@tokens', { ...LAST_MINUTES, start: '2026-09-26 0939' });
  assert.equal(data, null);
  assert.match(errors[0].message, /can't exceed 500 minutes/);
});

test('top_n ranks by the average of active buckets', async () => {
  const minutesAgo = { steady: [0, 1, 2], burst: [1, 1] };
  const events = Object.entries(minutesAgo).flatMap(([tool, times]) =>
    times.flatMap((time) => mcpEvents(ago(time, { tool }))),
  );
  assert.deepEqual(await server({ events }).points('top_n(@mcp_calls, 5, des)'), [
    { id: 'burst', value: '2' },
    { id: 'steady', value: '1' },
  ]);
});

test('minutes expire before hours, and a cold stage holds them', async () => {
  const events = tokenEvents(ago(8 * 24 * 60), { input: 5 });
  const minute = { start: '2026-09-18 1800', end: '2026-09-18 1800', step: 'MINUTE' };
  const { values } = server({ events, retention: { coldMinute: 30 } });
  assert.deepEqual(await values('@tokens', minute), [null]);
  assert.deepEqual(await values('@tokens', { ...minute, coldStage: true }), ['5']);
  assert.deepEqual(await values('@tokens', { start: '2026-09-18 18', end: '2026-09-18 18', step: 'HOUR' }), ['5']);
});

test('the repeated hour is one bucket, listed twice', async () => {
  const firstMs = Date.parse('2026-11-01T01:00:00-04:00');
  const events = [0, 60].flatMap((minutes) =>
    tokenEvents(ago(0, { atMs: firstMs + minutes * MINUTE_MS }), { input: 5 }),
  );
  const { points } = server({ events, zone: 'America/New_York', now: firstMs + DAY_MS });
  const listed = await points('@tokens', { start: '2026-11-01 01', end: '2026-11-01 02', step: 'HOUR' });
  const shared = { id: String(firstMs), value: '10' };
  assert.deepEqual(listed, [shared, shared, { id: String(firstMs + 120 * MINUTE_MS), value: null }]);
});

test('an older server lacks the layer, and before 10.3 the retention query', async () => {
  const { post, reply } = server({ version: '11.0.0' });
  const { data } = await (await post('{ listLayers getMetricsTTL { day } }')).json();
  assert.ok(!data.listLayers.includes('AI_AGENT'));
  assert.match((await reply('@tokens')).data.m.error, /does not exist/);
  assert.equal((await server({ version: '10.2.0' }).post('{ getMetricsTTL { day } }')).status, 400);
});

test('sample data has something in every last hour, and goes on arriving', async () => {
  let nowMs = NOW_MS;
  const { values } = server({ now: () => nowMs });
  const wallText = (atMs) =>
    new Date(atMs + 330 * MINUTE_MS).toISOString().slice(0, 16).replace('T', ' ').replace(':', '');
  for (; nowMs < NOW_MS + DAY_MS; nowMs += 37 * MINUTE_MS) {
    const lastHour = { start: wallText(nowMs - 60 * MINUTE_MS), end: wallText(nowMs), step: 'MINUTE' };
    assert.ok(Number(await values('sum(@tokens)', lastHour)) > 0, lastHour.end);
  }
});

test("sample data is set by its seed, and its weighted cache share is far from OAP's average", async () => {
  const week = { start: '2026-09-19 18', end: '2026-09-26 18', step: 'HOUR' };
  const total = async (seed, expression) => Number(await server({ seed }).values(expression, week));
  const cached = "sum(@tokens_by_type{type='cacheRead'})";
  const cachedTokens = await total(1, cached);
  assert.equal(await total(1, cached), cachedTokens);
  assert.notEqual(await total(2, cached), cachedTokens);
  const readTokens = await total(
    1,
    "sum(aggregate_labels(@tokens_by_type{type='input,cacheRead,cacheCreation'}, sum))",
  );
  assert.ok(cachedTokens / readTokens > 0.97);
  assert.ok((await total(1, 'avg(@cache_read_share)')) < 90);
});
