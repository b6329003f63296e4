// Starts OAP 10.1.0, pushes known values, and checks the sample backend and the built widgets against it.
import { test } from 'node:test';
import { compareReplies } from './agreement.js';
import { ask, durationOf, until } from './ask.js';
import { clockOf, eveningZone, fixtureEvents, ODD_AGENT, ODD_RUNTIME } from './fixture.js';
import { pushEvents } from './push.js';
import { DAYLIGHT_SAVING_REQUESTS, DAYLIGHT_SAVING_ZONE, NEWER_REQUESTS, sharedRequests } from './requests.js';
import { startRealOap } from './server.js';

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
    await until('OAP to store the values', async () => {
      const { execExpression } = await ask(oap.url, query, variables);
      return execExpression.results[0].values[0].value === count;
    });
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
});

await test('OAP 10.1.0 in a zone with daylight saving', async (context) => {
  const oap = await startRealOap(DAYLIGHT_SAVING_ZONE);
  context.after(oap.stop);
  await compareReplies(context, oap.url, { zone: DAYLIGHT_SAVING_ZONE, events: [] }, DAYLIGHT_SAVING_REQUESTS);
});
