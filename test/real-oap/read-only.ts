// Checks of any OAP 11.1, on whatever data it holds. They send only queries and GETs, and print no conversation.
import { buildClientSchema, buildSchema, findBreakingChanges, getIntrospectionQuery } from 'graphql';
import assert from 'node:assert/strict';
import { RULES } from '../../demo/sample-oap/metrics/rules.js';
import { SCHEMA } from '../../demo/sample-oap/schema.js';
import { ask, durationOf, offsetMsOf } from './ask.js';
import { assertClose, openWidgetPage, totalsOf } from './widget-page.js';

const HOUR_MS = 3_600_000;
const EXPRESSION = `query ($e: String!, $entity: Entity!, $d: Duration!) {
  m: execExpression(expression: $e, entity: $entity, duration: $d) {
    error results { metric { labels { value } } values { id value } }
  }
}`;

/** What the checks need to know of a server. The range ends an hour or more ago, so that its numbers stand still. */
export async function describeServer(url) {
  const { version, listLayers, getTimeInfo } = await ask(
    url,
    '{ version listLayers getTimeInfo { timezone currentTimestamp } }',
  );
  assert.ok(listLayers.includes('AI_AGENT'), `OAP ${version} has no AI_AGENT layer. These checks need 11.1 or later.`);
  const { listServices } = await ask(url, '{ listServices(layer: "AI_AGENT") { name } }');
  const { timezone: zone, currentTimestamp: nowMs } = getTimeInfo;
  const startOf = (unitMs) => nowMs - ((nowMs + offsetMsOf(zone)) % unitMs);
  // From 04:00, since 10.1.0 loses the last day of a range that ends at an earlier time of day than it starts.
  const range = { from: startOf(24 * HOUR_MS) - 68 * HOUR_MS, to: startOf(HOUR_MS) - HOUR_MS };
  const exec = async (e, entity, d = durationOf(zone, 'HOUR', range.from, range.to - 1)) =>
    (await ask(url, EXPRESSION, { e, entity: { ...entity, normal: true }, d })).m;
  return { url, version, zone, nowMs, range, exec, agents: listServices.map(({ name }) => name).sort() };
}

/** The first item that passes, since each try costs the server a query. */
export async function firstWith(items, read) {
  for (const item of items) {
    const found = await read(item);
    if (found) return found;
  }
  return undefined;
}

/** What our schema has that the server lacks, or has with another type. */
export async function schemaDifferences(url) {
  const served = buildClientSchema(await ask(url, getIntrospectionQuery()));
  return findBreakingChanges(buildSchema(SCHEMA), served)
    .filter(({ type }) => !type.startsWith('DIRECTIVE'))
    .map(({ description }) => description);
}

export async function checkProtocol(context, { zone, range, exec }) {
  const nobody = { serviceName: 'no such agent', serviceInstanceName: 'none', endpointName: 'none' };
  const minutes = (count) => durationOf(zone, 'MINUTE', range.to - count * 60_000, range.to);

  await context.test('the zone is a sign and four digits', () => assert.match(zone, /^[+-]\d{4}$/));
  await context.test('both ends are included, ids are epoch times, and idle buckets are null', async () => {
    const expected = [2, 1, 0].map((back) => ({ id: String(range.to - back * 60_000), value: null }));
    assert.deepEqual((await exec('meter_ai_agent_tokens', nobody, minutes(2))).results[0].values, expected);
  });
  await context.test('500 steps are the most', async () => {
    assert.equal((await exec('meter_ai_agent_tokens', nobody, minutes(500))).results[0].values.length, 501);
    await assert.rejects(exec('meter_ai_agent_tokens', nobody, minutes(501)), /Duration data error/);
  });
  await context.test('every metric of the layer exists, and an unknown one says so', async () => {
    for (const name of RULES.keys()) assert.equal((await exec(name, nobody, minutes(0))).error, null);
    assert.match((await exec('meter_ai_agent_unheard_of', nobody, minutes(0))).error, /does not exist/);
  });
}

/** The widgets add up series themselves. Here OAP's own `sum()` is the second opinion. */
export async function checkMetricWidgets(context, { url, range, exec, agents }) {
  const show = await openWidgetPage(context, url);
  const sums = async (expression, entity) => {
    const { results } = await exec(`sum(${expression})`, entity);
    return Object.fromEntries(results.map(({ metric, values }) => [metric.labels[0]?.value, Number(values[0].value)]));
  };
  const agentWith = (expression) =>
    firstWith(
      agents,
      async (name) => (await exec(expression, { serviceName: name })).results[0]?.values.length && name,
    );

  const service = await agentWith('meter_ai_agent_tokens_by_type');
  const noTokens = { skip: !service && 'no agent has tokens in the last three days' };
  const byType = service && (await sums('meter_ai_agent_tokens_by_type', { serviceName: service }));
  for (const [by, label] of Object.entries({ type: 'type', model: 'model', source: 'query_source' })) {
    await context.test(`tokens by ${by}`, noTokens, async () => {
      const expected = await sums(`aggregate_labels(meter_ai_agent_tokens_by_${by}, sum(${label}))`, {
        serviceName: service,
      });
      assert.deepEqual(totalsOf((await show('agent-tokens-chart', { service, by, ...range })).data), expected);
    });
  }
  await context.test('the cache share', noTokens, async () => {
    const { input = 0, cacheRead = 0, cacheCreation = 0 } = byType;
    const { data } = await show('cache-share-gauge', { service, ...range });
    assertClose(data.share, (100 * cacheRead) / (input + cacheRead + cacheCreation));
  });
  await context.test("the runtimes' tokens add up to the agent's", noTokens, async () => {
    const { rows } = (await show('agent-list', { service, of: 'runtimes', ...range })).data;
    const add = (values) => values.reduce((sum, value) => sum + value, 0);
    assert.equal(add(rows.map(({ tokens }) => tokens)), add(Object.values(byType)));
  });

  const caller = await agentWith('top_n(meter_ai_agent_mcp_calls, 1, des)');
  await context.test('MCP calls', { skip: !caller && 'no agent has MCP calls in the last three days' }, async () => {
    const { rows } = (await show('mcp-tool-list', { service: caller, ...range })).data;
    assert.ok(rows.length > 0);
    for (const { name, calls } of rows.slice(0, 20)) {
      const expected = await sums('meter_ai_agent_mcp_calls', { serviceName: caller, endpointName: name });
      assert.deepEqual([calls], Object.values(expected));
    }
  });
}
