import fc from 'fast-check';
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { allowedExpressions } from '../../../../src/metrics/allowed-expressions.js';
import { metricOf } from '../../../../src/metrics/catalog.js';
import { loadChart } from '../../../../src/metrics/load-chart.js';
import { rankTools } from '../../../../src/metrics/rankings/tools.js';
import { OapClient } from '../../../../src/oap/client.js';
import { listInstances } from '../../../../src/oap/instances.js';
import { toRequest } from '../../../../src/oap/question.js';
import { startGateway, tokenFor } from '../../../support/gateway.js';
import { checkProperty } from '../../../support/property.js';
import { mcpEvents, tokenEvents } from '../../../support/sample-oap.js';
import { startSampleOap } from '../../../support/serve-sample-oap.js';

const HOUR_MS = 3_600_000;
const NOW_MS = Date.parse('2026-10-28T12:20Z');
const hoursAgo = (hours: number) => NOW_MS - hours * HOUR_MS;

async function serve(t, options) {
  const oap = await startSampleOap({ now: NOW_MS, zone: '+0000', ...options });
  const gateway = await startGateway(oap.url, '--allow-conversations');
  t.after(() => Promise.all([gateway.close(), oap.close()]));
  return { ...gateway, oap };
}

/** Each hour has a model of its own, so that a label would also give away an hour outside the range. */
const EVENTS = Array.from({ length: 60 }, (_, hours) =>
  ['Mine', 'Theirs'].flatMap((service) =>
    ['ann', 'bob'].flatMap((instance) => {
      const where = { atMs: hoursAgo(hours), service, instance };
      return [
        ...tokenEvents({ ...where, model: `model-${hours}` }, { input: 100 + hours, output: 7 }),
        ...mcpEvents({ ...where, tool: `docs/${instance}` }),
      ];
    }),
  ),
).flat();

/** For each link: the expressions that it needs, and the events that it shows. */
const LINKS = [
  {
    inputs: { widget: 'agent-tokens-chart', by: 'model', instance: 'ann' },
    expressions: ['aggregate_labels(meter_ai_agent_instance_tokens_by_model, sum(model))'],
    shows: ({ atMs, instance }) => instance === 'ann' && atMs >= hoursAgo(24),
  },
  {
    inputs: { widget: 'agent-tokens-chart', types: 'output', from: '2026-10-27T10:00Z', to: '2026-10-27T13:00Z' },
    expressions: ['meter_ai_agent_tokens_by_type'],
    shows: ({ atMs, labels }) => labels?.type === 'output' && atMs >= hoursAgo(26) && atMs <= hoursAgo(24),
  },
  {
    // Today until noon, and the same hours of yesterday. Yesterday's afternoon is not shown.
    inputs: { widget: 'agent-stat', from: 'now/d', compare: '' },
    expressions: ['meter_ai_agent_tokens_by_type'],
    shows: ({ atMs }) => atMs >= hoursAgo(12) || (atMs >= hoursAgo(36) && atMs <= hoursAgo(25)),
  },
  {
    inputs: { widget: 'agent-list', of: 'runtimes', to: 'now-6h' },
    expressions: ['tokens_by_type', 'tokens_by_model', 'cost_by_model'].map(
      (name) => `meter_ai_agent_instance_${name}`,
    ),
    shows: ({ atMs }) => atMs >= hoursAgo(24) && atMs <= hoursAgo(6),
  },
  {
    inputs: { widget: 'mcp-tool-chart', tool: 'docs/ann' },
    expressions: ['meter_ai_agent_mcp_calls'],
    shows: ({ atMs, tool }) => tool === 'docs/ann' && atMs >= hoursAgo(24),
  },
  {
    inputs: { widget: 'mcp-tool-list' },
    expressions: [
      ...['calls', 'calls_by_outcome', 'duration'].flatMap((name) => [
        `meter_ai_agent_mcp_${name}`,
        `sum(meter_ai_agent_mcp_${name})`,
      ]),
      'top_n(meter_ai_agent_mcp_calls,2000,des)',
    ],
    shows: ({ atMs }) => atMs >= hoursAgo(24),
  },
];

const mostly = (good, ...bad) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(good) }, { weight: 1, arbitrary: fc.constantFrom(...bad) });

function questionsFor({ inputs, expressions }) {
  const timeText = (hours: number, step: string) =>
    new Date(hoursAgo(hours))
      .toISOString()
      .replace('T', ' ')
      .replace(':', '')
      .slice(0, { DAY: 10, HOUR: 13 }[step] ?? 15);
  const ends = inputs.types ? fc.integer({ min: 21, max: 29 }) : fc.integer({ min: -3, max: inputs.from ? 40 : 28 });
  const duration = fc
    .tuple(ends, ends, mostly(inputs.types ? 'MINUTE' : 'HOUR', 'MINUTE', 'HOUR', 'DAY'))
    .map(([a, b, step]) => ({ start: timeText(Math.max(a, b), step), end: timeText(Math.min(a, b), step), step }));
  const service = mostly('Mine', 'Theirs', '*', ' Mine');
  const serviceId = service.map((name) => `${btoa(name)}.1`);
  const entity = fc.record({
    serviceName: service,
    normal: fc.constant(true),
    serviceInstanceName: mostly(inputs.instance || inputs.of ? 'ann' : undefined, 'bob', '', undefined),
    endpointName: mostly(inputs.widget.startsWith('mcp') ? 'docs/ann' : undefined, 'docs/bob', '', undefined),
  });
  const expression = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...expressions) },
    fc.constantFrom(...allowedExpressions()),
  );
  const question = (field: string, args, ...selections: string[]) =>
    fc.record({
      field: fc.constant(field),
      alias: mostly(undefined, 'a0'),
      args: fc.record(
        Object.fromEntries(
          Object.entries(args).map(([name, [type, value]]) => [name, value.map((each) => [type, each])]),
        ),
      ),
      selection: fc.constantFrom(...selections),
    });
  const names = ['{id name}', '{name:id id:name}', '{id}'];
  const metric = question(
    'execExpression',
    { expression: ['String!', expression], entity: ['Entity!', entity], duration: ['Duration!', duration] },
    '{error results{metric{labels{key value}}values{id value}}}',
    '{all:results{values{id:value}}}',
  );
  const other = fc.oneof(
    question('listServices', { layer: ['String', fc.constant('AI_AGENT')] }, ...names),
    question('listInstances', { duration: ['Duration!', duration], serviceId: ['ID!', serviceId] }, ...names),
    question('findEndpoint', { serviceId: ['ID!', serviceId], limit: ['Int!', fc.constant(50)] }, ...names),
    question(
      'listConversations',
      {
        condition: ['ConversationListCondition!', fc.record({ service: fc.record({ serviceName: service }) })],
        duration: ['Duration!', duration],
      },
      '{conversations{title}}',
    ),
  );
  return fc.array(fc.oneof({ weight: 3, arbitrary: metric }, other), { minLength: 1, maxLength: 2 });
}

for (const link of LINKS) {
  it(`answers as if OAP held only what the link shows: ${new URLSearchParams(link.inputs)}`, async (t) => {
    const whole = await serve(t, { events: EVENTS });
    const shown = await serve(t, { events: EVENTS.filter((event) => event.service === 'Mine' && link.shows(event)) });
    const token = tokenFor({ service: 'Mine', ...link.inputs });
    let withData = 0;
    await checkProperty(
      fc.asyncProperty(questionsFor(link), async (questions) => {
        const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
        const body = JSON.stringify(toRequest(questions));
        const [reply, expected] = await Promise.all(
          [whole, shown].map(async ({ url }) =>
            (await fetch(`${url}/share/${token}/oap/graphql`, { ...init, body })).text(),
          ),
        );
        assert.equal(reply, expected);
        if (/"value":"\d/.test(reply)) withData++;
      }),
      80,
    );
    assert.ok(withData >= 3, `only ${withData} replies held a number`);
    const sent = whole.oap.requests.flatMap(({ variables = {} }) => Object.values(variables));
    assert.deepEqual(
      sent.filter((value) => /meter_/.test(value) && !link.expressions.includes(value)),
      [],
    );
    assert.ok(whole.oap.requests.every(({ query }) => !query.includes('listConversations')));
  });
}

const demand = () => ({ signal: new AbortController().signal });
const clientsOf = ({ url }, inputs) =>
  [`${url}/share/${tokenFor({ service: 'Mine', ...inputs })}/oap`, `${url}/oap`].map(
    (each) => new OapClient(each, fetch),
  );

it('gives a chart the numbers that it has without a link, also across a clock change', async (t) => {
  const events = Array.from({ length: 2400 }, (_, hours) =>
    tokenEvents({ atMs: hoursAgo(hours), service: 'Mine', instance: 'ann' }, { input: 100 + hours }),
  ).flat();
  const gateway = await serve(t, { events, zone: 'Europe/Berlin', retention: { minute: 2, hour: 10, day: 120 } });
  const ranges = fc.record({
    from: fc.constantFrom('now-3h', 'now-4d', 'now-7d', 'now-20d', 'now/d', 'now/w', 'now/M', 'now-1M/M', '2026-10-02'),
    to: fc.constantFrom('now', 'now-1h', 'now/d', 'now+2d'),
    timeZone: fc.constantFrom('UTC', 'Europe/Berlin', 'Europe/London', 'Asia/Kolkata', 'America/Los_Angeles'),
    compare: fc.boolean(),
  });
  await checkProperty(
    fc.asyncProperty(ranges, fc.constantFrom('type', 'runtime'), async ({ timeZone, ...range }, by) => {
      const query = { ...range, timeZone, service: 'Mine', metric: metricOf('tokens', by) };
      const clients = clientsOf(gateway, { widget: 'agent-tokens-chart', by, ...range, 'time-zone': timeZone });
      const [linked, direct] = await Promise.all(clients.map((client) => loadChart(client, query, demand())));
      assert.ok(direct.chart.series[0].total > 0);
      assert.deepEqual(linked.chart, direct.chart);
    }),
    60,
  );
});

it('names no other agent, runtime or tool when a link misspells its own', async (t) => {
  const { url } = await serve(t, { events: EVENTS });
  const links = [
    [{ widget: 'agent-stat', service: 'Min' }, /no agent “Min”/],
    [{ widget: 'agent-stat', service: 'Mine', instance: 'an' }, /no runtime “an”/],
    [{ widget: 'mcp-tool-chart', service: 'Mine', tool: 'docs/an' }, /no MCP tool “docs\/an”/],
  ];
  for (const [inputs, words] of links) {
    const picture = await (await fetch(`${url}/share/${tokenFor(inputs)}/image.svg?width=1600&service=Theirs`)).text();
    assert.match(picture, words);
    assert.doesNotMatch(picture, /Theirs|\bann\b|bob/);
  }
  assert.match(await (await fetch(`${url}/share/${tokenFor(links[0][0])}/embed`)).text(), /no agent “Min”/);
});

it('does not tell whether a runtime was active after the range', async (t) => {
  const inputs = { widget: 'agent-list', of: 'runtimes', to: 'now-6h' };
  const [client] = clientsOf(await serve(t, { events: EVENTS }), inputs);
  const since = (start: string) =>
    listInstances(client, `${btoa('Mine')}.1`, { start, end: '2026-10-28 13', step: 'HOUR' }, demand());
  assert.equal((await since('2026-10-27 11')).length, 2);
  for (const start of ['2026-10-28 12', '2026-10-20 11']) await assert.rejects(since(start), { code: 'refused' });
});

it('gives a long list of tools, which OAP adds up, the same rows', async (t) => {
  const events = Array.from({ length: 120 }, (_, n) =>
    mcpEvents({ atMs: hoursAgo(n % 20), service: 'Mine', instance: 'ann', tool: `docs/${n}` }),
  ).flat();
  const clients = clientsOf(await serve(t, { events }), { widget: 'mcp-tool-list' });
  const [linked, direct] = await Promise.all(clients.map((each) => rankTools(each, { timeZone: 'UTC' }, demand())));
  assert.equal(linked.rows.length, 120);
  assert.deepEqual(linked.rows, direct.rows);
});
