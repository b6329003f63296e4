import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startSampleOap } from '../../support/serve-sample-oap.js';
import { until } from '../../support/wait.js';

const DOCUMENT = 'é'.repeat(100_000);
const FILES = { 1: 'ends\n', 2: 'open' };
const NOON_MS = Date.parse('2026-09-26T12:00:00Z');

const stored = (conversation, row = {}) => ({
  service: 'A&B',
  instance: 'i',
  row: { conversation, title: conversation, round: 1, from: NOON_MS - 1000, to: NOON_MS, ...row },
  view: () => Buffer.from(DOCUMENT),
  file: (session, seq) =>
    session === 's' && FILES[seq] ? { naming: { seq }, bytes: Buffer.from(FILES[seq]) } : undefined,
});

async function server(context, options = {}) {
  const { url, oap, close } = await startSampleOap({ conversations: [stored('c/1')], ...options });
  context.after(close);
  const get = (route, query = '', init = {}) =>
    fetch(`${url}/ai-agent/conversations/c%2F1/v1/${route}?service=A%26B&instance=i${query}`, init);
  async function list(condition) {
    const query = `{ listConversations(condition: { service: { serviceName: "A&B" } ${condition} }
      duration: { start: "2026-09-26", end: "2026-09-26", step: DAY }) { conversations { conversation round } } }`;
    const headers = { 'content-type': 'application/graphql' };
    const { data } = await (await fetch(`${url}/graphql`, { method: 'POST', headers, body: query })).json();
    return data.listConversations.conversations.map(({ conversation, round }) => `${conversation} ${round}`);
  }
  return { url, oap, get, list };
}

test('a document comes compressed when asked, and without a length', async (context) => {
  const { get } = await server(context);
  for (const [accepted, encoding] of [
    ['gzip', 'gzip'],
    ['identity', null],
  ]) {
    const response = await get('view', '', { headers: { 'accept-encoding': accepted } });
    assert.equal(response.headers.get('content-encoding'), encoding);
    assert.equal(response.headers.get('content-length'), null);
    assert.equal(await response.text(), DOCUMENT);
  }
});

test('files come framed, in order and once; a missing one is left out', async (context) => {
  const { get } = await server(context);
  const response = await get('files', '&session=s&seq=2&seq=9&seq=1&seq=2');
  assert.equal(await response.text(), '{"seq":1}\nends\n{"seq":2}\nopen\n');
  assert.equal(await (await get('files', '&session=other&seq=1')).text(), '');
});

test('bad requests get problem documents', async (context) => {
  const { url, get } = await server(context);
  const statusOf = async (response) => (await (await response).json()).status;
  assert.equal(await statusOf(get('files', `&session=s${'&seq=1'.repeat(33)}`)), 400);
  assert.equal(await statusOf(get('files', '&session=s&seq=1,2')), 400);
  assert.equal(await statusOf(get('view', '&coldStage=maybe')), 400);
  assert.equal(await statusOf(fetch(`${url}/ai-agent/conversations/other/v1/view?service=a&instance=i`)), 404);
  assert.equal((await fetch(`${url}/ai-agent/conversations/%E0/v1/view`)).status, 400);
});

test("the list's limit counts rounds, and a head round can move", async (context) => {
  const { oap, list } = await server(context, {
    conversations: [stored('busy', { round: 5 }), stored('quiet', { from: NOON_MS - 9000, to: NOON_MS - 5000 })],
  });
  assert.deepEqual(await list('limit: 5'), ['busy 5']);
  assert.deepEqual(await list('limit: 5, title: "QUIET"'), []);
  assert.deepEqual(await list('limit: 6'), ['busy 5', 'quiet 1']);
  oap.putConversation(stored('quiet', { round: 2, to: NOON_MS + 1000 }));
  assert.deepEqual(await list(''), ['quiet 2', 'busy 5']);
});

test('a conversation with two senders has one row, unless a sender is named', async (context) => {
  const { list } = await server(context, {
    conversations: [stored('c'), { ...stored('c', { round: 3 }), instance: 'j' }],
  });
  assert.deepEqual(await list(''), ['c 3']);
  assert.deepEqual(await list('instance: { serviceName: "A&B", instanceName: "i" }'), ['c 1']);
});

test('a fault strikes its route as often as it is told to', async (context) => {
  const { oap, get, list } = await server(context);
  oap.fault = { name: '429', route: 'view', times: 2, retryAfter: 7 };
  assert.deepEqual(await list(''), ['c/1 1']);
  assert.equal((await get('view')).headers.get('retry-after'), '7');
  assert.equal((await get('view')).status, 429);
  assert.equal((await get('view')).status, 200);
});

test('refused and cut break a real connection', async (context) => {
  const { oap, get } = await server(context);
  oap.fault = 'refused';
  await assert.rejects(get('view'), TypeError);
  oap.fault = 'cut';
  const response = await get('view');
  assert.equal(response.status, 200);
  await assert.rejects(response.text(), TypeError);
});

test('a stalled answer stops where it is told to, and can go on', async (context) => {
  const { oap, get } = await server(context, { fault: { name: 'stalled', afterBytes: 10 } });
  const sizes = [];
  for await (const piece of (await get('view')).body) {
    sizes.push(piece.length);
    oap.resume();
  }
  assert.equal(sizes[0], 10);
  assert.equal(
    sizes.reduce((sum, size) => sum + size),
    200_000,
  );
});

for (const fault of ['silent', 'stalled', 'slow']) {
  test(`a client that leaves ends a ${fault} answer`, { timeout: 20_000 }, async (context) => {
    const { oap, get } = await server(context, { fault: { name: fault, delayMs: 60_000 } });
    const controller = new AbortController();
    const reading = get('view', '', { signal: controller.signal }).then((response) => response.text());
    await until(() => oap.requests.length > 0);
    controller.abort();
    await assert.rejects(reading);
    await until(() => oap.requests[0].outcome !== 'open');
    assert.equal(oap.requests[0].outcome, 'aborted');
  });
}
