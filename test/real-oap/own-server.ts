// Starts OAP 10.1.0, pushes known values, and checks the sample backend and the built widgets against it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../support/wait.js';
import { compareReplies } from './agreement.js';
import { ask, durationOf, OAP_PACE } from './ask.js';
import { startBridge } from './bridge.js';
import { AGENT, clockOf, eveningZone, fixtureEvents, ODD_AGENT, ODD_RUNTIME } from './fixture.js';
import { pushEvents } from './push.js';
import { checkPushedTotals } from './pushed-totals.js';
import { checkMetricWidgets, checkProtocol, describeServer, schemaDifferences } from './read-only.js';
import { DAYLIGHT_SAVING_REQUESTS, DAYLIGHT_SAVING_ZONE, NEWER_REQUESTS, sharedRequests } from './requests.js';
import { checkRestart } from './restart.js';
import { startRealOap } from './server.js';
import { checkWhatMoved } from './what-moved.js';
import { openWidgetPage } from './widget-page.js';

const ADDED_AFTER_10_1 = [
  ...['Query.getMetricsTTL', 'MetricsTTL', 'Duration.coldStage', 'Query.findEndpoint arg duration'],
  ...['MQEValue.owner', 'Owner', 'ServiceCondition', 'InstanceCondition'],
  ...['Query.listConversations', 'ConversationListCondition', 'ConversationList', 'ConversationRow'],
];

/**
 * OAP writes in rounds, and hours and days only in every fourth. A marker pushed after one round's marker has
 * shown up is written in a later round, so by then all that came before the first is stored.
 */
async function untilStored(oap, zone, at) {
  const query = `query ($entity: Entity!, $d: Duration!) {
    execExpression(expression: "meter_ai_agent_commits", entity: $entity, duration: $d) { results { values { value } } }
  }`;
  const atMs = at('06:00');
  const variables = { entity: { serviceName: ODD_AGENT, normal: true }, d: durationOf(zone, 'DAY', atMs, atMs) };
  for (const count of ['1', '2']) {
    await pushEvents(oap.grpcUrl, [{ atMs, service: ODD_AGENT, instance: ODD_RUNTIME, metric: 'commits', value: 1 }]);
    const isStored = async () => {
      // On a busy machine a query can run into OAP's own timeout.
      const data = await ask(oap.url, query, variables).catch(() => undefined);
      return data?.execExpression.results[0].values[0].value === count;
    };
    await until(isStored, 'OAP to store the values', OAP_PACE);
  }
}

await test('OAP 10.1.0 with known values, in a half-hour zone', async (context) => {
  const nowMs = Date.now();
  const zone = eveningZone(nowMs);
  const at = clockOf(zone, nowMs);
  const oap = await startRealOap(zone);
  context.after(oap.stop);
  const events = fixtureEvents(at).map((event) => ({ ...event, arrivedMs: Date.now() }));
  await pushEvents(oap.grpcUrl, events);
  await untilStored(oap, zone, at);

  await context.test('the sample backend answers alike', (context) =>
    compareReplies(context, oap.url, { zone, events }, sharedRequests(zone, at)),
  );
  await context.test('the sample backend, playing 10.1.0, lacks the same things', (context) =>
    compareReplies(context, oap.url, { zone, events, version: '10.1.0' }, NEWER_REQUESTS),
  );
  await context.test('our schema differs from its own only by what came later', async () => {
    const names = (await schemaDifferences(oap.url)).map((difference) => difference.replace(' was removed.', ''));
    assert.deepEqual(names.sort(), ADDED_AFTER_10_1.toSorted());
  });

  const bridge = await startBridge(oap.url);
  context.after(bridge.close);
  const show = await openWidgetPage(context, bridge.url);
  await context.test('the widgets show the pushed totals, through the gateway', (context) =>
    checkPushedTotals(context, show, events, at),
  );
  await context.test('the widgets show what moved', (context) => checkWhatMoved(context, show, at));
  await context.test('the read-only checks of metrics pass', async (context) => {
    const server = await describeServer(bridge.url);
    // Without data the checks would skip themselves.
    assert.notDeepEqual((await server.exec('meter_ai_agent_tokens_by_type', { serviceName: AGENT })).results, []);
    await checkProtocol(context, server);
    await checkMetricWidgets(context, server);
  });
  await context.test('a refreshing dashboard rides out a restart', () => checkRestart(show, oap, at));
});

await test('OAP 10.1.0 in a zone with daylight saving', async (context) => {
  const oap = await startRealOap(DAYLIGHT_SAVING_ZONE);
  context.after(oap.stop);
  await compareReplies(context, oap.url, { zone: DAYLIGHT_SAVING_ZONE, events: [] }, DAYLIGHT_SAVING_REQUESTS);
});
