// The sample backend refuses long ranges as OAP on Elasticsearch does.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { loadListing } from '../../../src/conversation/list/listing.js';
import { rankTools } from '../../../src/metrics/rankings/tools.js';
import { clientFor } from '../../../src/oap/client.js';
import { listedRound, locateConversation } from '../../../src/oap/conversation-routes.js';
import { mcpEvents, sampleOap } from '../../support/sample-oap.js';

const DAY_MS = 86_400_000;
const NOW_MS = Date.parse('2026-09-26T12:20:30Z');
const daysAgo = (days) => NOW_MS - days * DAY_MS;

/** A conversation that ran from `from` to `to` days ago. */
const stored = (conversation, from, to, { round = 1, instance = 'a' } = {}) => ({
  service: 'Agent',
  instance,
  row: {
    ...{ conversation, round, talks: 1, steps: 1, streams: 1, segments: 1, unresolved: 0 },
    ...{ from: Math.round(daysAgo(from)), to: Math.round(daysAgo(to)) },
  },
});
const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const addressOf = (conversation, instance = '') => ({ service: 'Agent', instance, conversation, coldStage: false });

function connect(options) {
  const { endpoint, fetch, requests } = sampleOap({ now: NOW_MS, ...options });
  const client = clientFor(endpoint, fetch);
  const ask = { signal: new AbortController().signal };
  return {
    client,
    ask,
    requests,
    listQueries: () => requests.flatMap(({ query }) => query.match(/listConversations/g) ?? []).length,
    async list(range) {
      const { rows, reachedLimit } = await loadListing(client, { ...range, timeZone: 'UTC' }, ask);
      return { rows: rows.map(({ conversation, round }) => `${conversation} ${round}`), reachedLimit };
    },
    async isRefused(field) {
      const init = { method: 'POST', headers: { 'content-type': 'application/graphql' }, body: `{ ${field} }` };
      const { errors } = await (await fetch(`${endpoint}/graphql`, init)).json();
      return /larger than 4096 bytes/.test(errors?.[0].message);
    },
  };
}

it('the sample backend takes 117 dates for a list and 166 for top_n', async () => {
  const { isRefused } = connect({ conversations: [] });
  const until = (end) => `duration: { start: "2026-01-01", end: "${end}", step: DAY }`;
  const list = (end) =>
    `listConversations(condition: { service: { serviceName: "a" } }, ${until(end)}) { errorReason }`;
  const top = (end) =>
    `execExpression(expression: "top_n(meter_ai_agent_mcp_calls,5,des)", entity: {}, ${until(end)}) { error }`;
  const fields = [list('2026-04-27'), list('2026-04-28'), top('2026-06-15'), top('2026-06-16')];
  assert.deepEqual(await Promise.all(fields.map(isRefused)), [false, true, false, true]);
});

describe('a long range', () => {
  const conversations = [stored('new', 1, 1), stored('across', 100, 70, { round: 31 }), stored('old', 400, 399)];

  it('lists each conversation once, with its latest round', async () => {
    const { list } = connect({ conversations });
    assert.deepEqual((await list({ from: 'now-120d' })).rows, ['new 1', 'across 31']);
    assert.deepEqual((await list({ from: 'now-500d' })).rows, ['new 1', 'across 31', 'old 1']);
    assert.deepEqual((await list({ from: 'now-401d', to: 'now-398d' })).rows, ['old 1']);
  });

  it('loses no day between windows, and never asks for more than 90 dates', async () => {
    const daily = many(499, (day) => stored(`c${day}`, day + 0.5, day + 0.5));
    const { list, requests } = connect({ conversations: daily, zone: 'America/Santiago' });
    assert.equal((await list({ from: 'now-499d' })).rows.length, 499);
    // The list of runtimes has no such limit.
    const lists = requests.filter(({ query }) => query.includes('listConversations'));
    const durations = lists.flatMap(({ variables }) => Object.values(variables)).filter(({ step }) => step);
    const dayOf = (text) => Date.parse(text.slice(0, 10)) / DAY_MS;
    const longest = Math.max(...durations.map(({ start, end }) => dayOf(end) - dayOf(start) + 1));
    assert.ok(longest > 30 && longest <= 90, `${longest} dates`);
  });

  it('ranks the MCP tools of all its parts', async () => {
    const calls = { 'a/new': [2], 'a/both': [3, 290], 'a/old': [170] };
    const events = Object.entries(calls).flatMap(([tool, days]) =>
      days.flatMap((day) => mcpEvents({ atMs: daysAgo(day), service: 'Agent', tool })),
    );
    const { client, ask } = connect({ events, retention: { day: 400 } });
    const { rows } = await rankTools(client, { from: 'now-300d', timeZone: 'UTC' }, ask);
    const totals = Object.fromEntries(rows.map(({ name, calls }) => [name, calls]));
    assert.deepEqual(totals, { 'a/new': 1, 'a/both': 2, 'a/old': 1 });
  });
});

describe('a lookup', () => {
  it('finds a recent sender in one query, among 500 runtimes', async () => {
    const conversations = many(500, (n) => stored(`c${n}`, 2, 1, { instance: `box${n}` }));
    const copy = stored('c7', 2, 0.5, { instance: 'box8', round: 2 });
    const { client, ask, listQueries } = connect({ conversations: [...conversations, copy] });
    assert.equal((await locateConversation(client, addressOf('c321'), ask)).instance, 'box321');
    assert.equal(listQueries(), 1);
    assert.equal((await locateConversation(client, addressOf('c7'), ask)).instance, 'box8');
  });

  it('reaches years back, and gives up after three requests', async () => {
    const { client, ask, requests } = connect({ conversations: [stored('old', 3000, 2999)] });
    assert.equal((await locateConversation(client, addressOf('old'), ask)).instance, 'a');
    requests.length = 0;
    await assert.rejects(locateConversation(client, addressOf('none'), ask), { code: 'unknown-conversation' });
    assert.equal(requests.length, 3);
  });

  it('offers both senders of an old conversation', async () => {
    const conversations = [stored('c', 200, 190), stored('c', 200, 160, { instance: 'b', round: 4 })];
    const { client, ask } = connect({ conversations });
    await assert.rejects(locateConversation(client, addressOf('c'), ask), { senders: ['a', 'b'] });
  });

  it('for a refresh goes no further back than the activity that is known', async () => {
    const { client, ask, listQueries } = connect({ conversations: [stored('c', 210, 200, { round: 9 })] });
    assert.equal(await listedRound(client, addressOf('expired', 'a'), ask, daysAgo(3)), undefined);
    assert.equal(listQueries(), 1);
    assert.equal(await listedRound(client, addressOf('c', 'a'), ask, daysAgo(200)), 9);
  });
});

describe('the limit of 10,000 rounds', () => {
  const long = many(12, (n) => stored(`long${n}`, 20, 0, { round: 900 }));

  it('is not used up by rounds from before the range', async () => {
    const { rows, reachedLimit } = await connect({ conversations: [...long, stored('short', 0.9, 0.8)] }).list({});
    assert.deepEqual([rows.length, reachedLimit], [13, false]);
  });

  it('is used up by the same rounds inside the range', async () => {
    const { list } = connect({ conversations: long });
    assert.equal((await list({ from: 'now-21d' })).reachedLimit, true);
  });

  it('is noticed when a long conversation made most of its rounds lately', async () => {
    // Two entries give one conversation an uneven pace: 100 rounds in a month, then the rest in its last hours.
    const slow = stored('busy', 30, 0.6, { round: 100 });
    const burst = stored('busy', 0.1, 0, { round: 12_000 });
    const { client, ask } = connect({ conversations: [slow, burst, stored('hidden', 0.3, 0.3)] });
    const fetch = async (url, init) => {
      const response = await client.fetch(url, init);
      const text = (await response.text()).replaceAll(`"from":${burst.row.from}`, `"from":${slow.row.from}`);
      return new Response(text, response);
    };
    const { rows, reachedLimit } = await loadListing(clientFor(client.endpoint, fetch), { timeZone: 'UTC' }, ask);
    assert.deepEqual([rows.map(({ from }) => from), reachedLimit], [[slow.row.from], true]);
  });
});
