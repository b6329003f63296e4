// The read-only checks, against the server at OAP_URL.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkConversations } from './read-only-conversations.js';
import { checkMetricWidgets, checkProtocol, describeServer, schemaDifferences } from './read-only.js';

const url = process.env.OAP_URL.trim().replace(/(\/graphql)?\/*$/, '');

function explain(failure) {
  console.error(`OAP_URL cannot be checked: ${(failure.cause ?? failure).message}`);
  console.error("It takes OAP's own HTTP port, such as http://oap:12800.");
  process.exit(1);
}

const server = await describeServer(url).catch(explain);
console.log(`OAP ${server.version} at ${server.zone}, with ${server.agents.length} agents`);

await test('every type and field that we assume is there, with the same type', async () => {
  assert.deepEqual(await schemaDifferences(url), []);
});
await test('time rules and metrics', (context) => checkProtocol(context, server));
await test('the metric widgets, through the gateway', (context) => checkMetricWidgets(context, server));
await test('a conversation', (context) => checkConversations(context, server));
