import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { get } from 'node:http';
import { describe, it } from 'node:test';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/index.js';
import { DocumentInspection } from '../../../src/gateway/store/inspection.js';
import { OapClient } from '../../../src/oap/client.js';
import { downloadView } from '../../../src/oap/conversation-routes.js';
import { Delivery } from '../../../src/oap/delivery.js';
import { EARLY_REPLY_TYPE } from '../../../src/oap/early-reply.js';
import { startGateway } from '../../support/gateway.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { listen, startSampleOap } from '../../support/serve-sample-oap.js';
import { pause, until } from '../../support/wait.js';
import { postQuery, rawRequest } from './requests.js';

const NOW = Date.UTC(2026, 8, 26, 10);
const SENDER = { service: 'Agent', instance: 'box' };
const SILENT = { name: 'silent', route: 'view' };
const GZIP = { headers: { 'accept-encoding': 'gzip' } };
const RELOAD = { 'cache-control': 'no-cache' };

function documentOf(conversation, { round = 1, state = 'verified', padding = 'x'.repeat(200_000) } = {}) {
  const counts = { talks: 0, steps: 0, streams: 0, segments: 0, unresolved: 0 };
  const summary = { title: 'a "}" \\', state, ...counts, from: NOW - 1000, to: NOW };
  const lists = { files: [], streams: [], talks: [] };
  return Buffer.from(
    JSON.stringify({ format: 'asz.view', version: '1.0', conversation, head: { round }, summary, ...lists, padding }),
  );
}
const stored = (id, options?) => storedFromDocument(documentOf(id, options), SENDER);
const pathOf = (id) => `/oap/ai-agent/conversations/${id}/v1/view?service=Agent&instance=box`;
const addressOf = (conversation) => ({ ...SENDER, conversation, coldStage: false });
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const noise = (bytes) =>
  randomBytes(bytes)
    .toString('latin1')
    .replace(/[^\x80-\xff]/g, ' ');

async function setUp(t, conversations = [stored('a')], ...flags) {
  const events = tokenEvents({ atMs: NOW - 60_000, ...SENDER }, { input: 7 });
  const server = await startSampleOap({ now: NOW, zone: '+0000', events, conversations });
  const gateway = await startGateway(server.url, '--allow-conversations', ...flags);
  t.after(() => Promise.all([gateway.close(), server.close()]));
  const { oap } = server;
  const requestsTo = (route) => oap.requests.filter((request) => request.route === route);
  const read = (id = 'a', headers = {}) => rawRequest(gateway.url, pathOf(id), { headers });
  return { oap, url: gateway.url, store: gateway.store, read, requestsTo, builds: () => requestsTo('view') };
}

/** Returns a function that moves the gateway's clock on. */
function skipper(t) {
  const realMs = performance.now.bind(performance);
  let skippedMs = 0;
  performance.now = () => realMs() + skippedMs;
  t.after(() => delete performance.now);
  return (ms) => (skippedMs += ms);
}

/** A reader that takes nothing after the headers. */
const stalledReader = (url) => get(url, GZIP, (reply) => reply.on('error', () => {})).on('error', () => {});

describe('documents', () => {
  it('are built once for twenty readers, a late joiner and a later one', async (t) => {
    const { oap, url, read, builds } = await setUp(t);
    oap.fault = { name: 'stalled', route: 'view', afterBytes: 100_000 };
    const early = times(20, () => read());
    await until(() => builds()[0]?.status === 200);
    const late = await fetch(url + pathOf('a'));
    oap.resume();
    for (const { bytes } of [...(await early), await read()]) assert.deepEqual(bytes, documentOf('a'));
    assert.equal(await late.text(), String(documentOf('a')));
    assert.equal(builds().length, 1);
  });

  it('are revalidated with no download, and rebuilt for a reload', async (t) => {
    const { read, builds } = await setUp(t);
    const known = { 'if-none-match': (await read()).headers.etag };
    const again = await read('a', known);
    assert.deepEqual([again.status, again.bytes.length, builds().length], [304, 0, 1]);
    assert.deepEqual([(await read('a', { ...known, ...RELOAD })).status, builds().length], [200, 2]);
  });

  it('are rebuilt for a new round, but only after ten times their last build', async (t) => {
    const skip = skipper(t);
    const { oap, read, builds } = await setUp(t);
    oap.fault = { ...SILENT, times: 1 };
    const first = read();
    await until(() => builds().length === 1);
    skip(11_000);
    oap.resume();
    await first;
    oap.fault = { name: '503', route: 'graphql' };
    assert.deepEqual([(await read()).status, builds().length], [200, 1]);
    oap.fault = undefined;
    oap.putConversation(stored('a', { round: 2 }));
    skip(100_000);
    const behind = await read();
    assert.equal(JSON.parse(behind.text).head.round, 1);
    assert.ok(behind.headers['retry-after'] > 5 && behind.headers['retry-after'] < 20);
    skip(20_000);
    assert.equal(JSON.parse((await read()).text).head.round, 2);
  });

  it('grow old, and sooner if they are not verified', async (t) => {
    const skip = skipper(t);
    const { read, builds } = await setUp(t, [stored('a'), stored('b', { state: 'incomplete' })]);
    const counts = [];
    for (const ms of [0, 0, 60_000, 600_000]) {
      skip(ms);
      await Promise.all([read('a'), read('b')]);
      counts.push(['/a/', '/b/'].map((id) => builds().filter(({ url }) => url.pathname.includes(id)).length).join());
    }
    assert.deepEqual(counts, ['1,1', '1,1', '1,2', '2,3']);
  });

  it('are not kept when they fail or are cut, even by a proxy that ends them cleanly', async (t) => {
    const { oap, read, builds } = await setUp(t);
    oap.fault = { name: '503', times: 1 };
    assert.equal((await read()).status, 503);
    oap.fault = { name: 'cut', times: 1 };
    await assert.rejects(read());
    oap.putConversation({ ...stored('a'), view: () => documentOf('a').subarray(0, -1) });
    await read();
    oap.putConversation(stored('a'));
    assert.deepEqual([(await read()).bytes, builds().length], [documentOf('a'), 4]);
  });

  it('count as whole only at their last byte, wherever the chunks end', () => {
    const bytes = documentOf('a', { padding: '"}\\' });
    const inspection = new DocumentInspection();
    const wholeAt = [...bytes.keys()].filter((at) => (inspection.see(bytes.subarray(at, at + 1)), inspection.isWhole));
    assert.deepEqual(wholeAt, [bytes.length - 1]);
    assert.deepEqual(inspection.facts, { round: 1, isVerified: true, lastActivityMs: NOW });
  });

  it('go on being built when one reader leaves', async (t) => {
    const { oap, url, store, builds } = await setUp(t);
    oap.fault = SILENT;
    const leaving = new AbortController();
    const left = store.openDocument(addressOf('a'), { signal: leaving.signal }).catch(() => {});
    const staying = store.openDocument(addressOf('a'), { signal: t.signal });
    await until(() => builds().length === 1);
    leaving.abort();
    oap.resume();
    assert.equal(await new Response(await staying).text(), String(documentOf('a')));
    await left;
    assert.deepEqual([(await fetch(url + pathOf('a'))).status, builds().length], [200, 1]);
  });

  it('make way for newer ones, least recently read first; and --cache-mb 0 keeps none', async (t) => {
    const conversations = ['a', 'b', 'c'].map((id) => stored(id, { padding: noise(500_000) }));
    for (const [cacheMb, expected] of [
      ['1', 'abcb'],
      ['0', 'abacab'],
    ]) {
      const { read, builds } = await setUp(t, conversations, '--cache-mb', cacheMb, '--reveal-secrets');
      for (const id of 'abacab') await read(id);
      assert.equal(
        builds()
          .map(({ url }) => url.pathname.split('/')[3])
          .join(''),
        expected,
      );
    }
  });

  it('reach every reader that reads, when one is too large to hold and another reader stalls', async (t) => {
    const piece = randomBytes(1_000_000);
    let start;
    const started = new Promise((resolve) => (start = resolve));
    const upstream = await listen(async () => (await started, new Response(new Blob(Array(30).fill(piece)))));
    const gateway = await startGateway(upstream.url, '--allow-conversations', '--cache-mb', '0', '--reveal-secrets');
    t.after(() => Promise.all([gateway.close(), upstream.close()]));
    const open = () => gateway.store.open('view', 'a', new URLSearchParams(SENDER), { signal: t.signal });
    const [stalled, reading] = [await open(), await open()];
    start();
    let [bytes, mostHeldBytes] = [0, 0];
    for await (const { length } of reading.gzipped) {
      bytes += length;
      mostHeldBytes = Math.max(mostHeldBytes, reading.build.recording.bytes);
    }
    assert.ok(bytes >= 30_000_000 && mostHeldBytes < 25_000_000, `${bytes} read, ${mostHeldBytes} held`);
    await assert.rejects(stalled.gzipped[Symbol.asyncIterator]().next(), /too far behind/);
  });
});

it('keeps stored files once all that were asked for have come, until their document is rebuilt', async (t) => {
  const bytes = Buffer.from('{"h":1}\n{"seq":9999,"bytes":0}');
  const file = (_, seq) => (seq < 3 ? { naming: { seq, bytes: bytes.length }, bytes } : undefined);
  const { url, requestsTo } = await setUp(t, [{ ...stored('a'), file }], '--reveal-secrets');
  const ask = (route, more = '') => rawRequest(url, pathOf('a').replace('view', route) + more);
  const counts = [];
  for (const seqs of ['1&seq=2', '1&seq=2', '1&seq=9999', '1&seq=9999', 'view', '1&seq=2']) {
    await (seqs === 'view' ? ask('view') : ask('files', `&session=s&seq=${seqs}`));
    counts.push(requestsTo('files').length);
  }
  assert.deepEqual(counts, [1, 1, 2, 3, 3, 4]);
});

describe('the queue', () => {
  const many = (count) => Array.from({ length: count }, (_, index) => stored(`c${index}`, { padding: '' }));

  it('runs three builds, holds 32, and refuses the rest with Retry-After', async (t) => {
    const { oap, read, builds } = await setUp(t, many(36));
    oap.fault = SILENT;
    const replies = many(36).map((_, index) => read(`c${index}`));
    const { status, headers } = await Promise.race(replies);
    await until(() => builds().length === 3);
    assert.deepEqual([status, headers['retry-after']], [429, '10']);
    oap.fault = undefined;
    oap.resume();
    assert.equal((await Promise.all(replies)).filter(({ status }) => status === 200).length, 35);
  });

  it('sends headers for a slow build well within 30 seconds, but only to a caller that asks for that', async (t) => {
    const skip = skipper(t);
    const { oap, url, read, builds } = await setUp(t);
    oap.fault = SILENT;
    const [plain, early] = [read(), fetch(url + pathOf('a'), { headers: { accept: EARLY_REPLY_TYPE } })];
    await until(() => builds().length === 1);
    await pause(100);
    skip(16_000);
    assert.equal((await early).status, 202);
    oap.resume();
    assert.deepEqual([(await plain).status, (await plain).bytes], [200, documentOf('a')]);
  });

  it('puts readers before background work', async (t) => {
    const { oap, store, builds } = await setUp(t, many(3), '--max-builds', '1');
    oap.fault = { ...SILENT, times: 1 };
    const all = ['background', 'background', 'reader'].map((priority, index) =>
      store.openDocument(addressOf(`c${index}`), { signal: t.signal, priority }),
    );
    await until(() => builds().length === 1);
    oap.resume();
    await Promise.all(all);
    assert.deepEqual(
      builds().map(({ url }) => url.pathname.split('/')[3]),
      ['c0', 'c2', 'c1'],
    );
  });

  it("answers a widget early, says that it waits, and then gives the document or OAP's error", async (t) => {
    const { oap, url, builds } = await setUp(t, [stored('a'), stored('b')], '--max-builds', '1');
    oap.fault = { ...SILENT, times: 1 };
    const first = stalledReader(url + pathOf('a'));
    await until(() => builds().length === 1);
    const client = new OapClient(`${url}/oap`, fetch);
    const deliveries = [new Delivery(), new Delivery()];
    const replies = Promise.allSettled(
      ['b', 'unknown'].map((id, index) =>
        downloadView(client, addressOf(id), t.signal, { delivery: deliveries[index] }),
      ),
    );
    await until(() => deliveries.every(({ isQueued }) => isQueued));
    first.destroy();
    const [found, missing] = await replies;
    assert.equal(await new Response(found.value).text(), String(documentOf('b')));
    assert.equal(missing.reason.code, 'unknown-conversation');
  });
});

describe('answers', () => {
  const sum = (alias, expression = 'meter_ai_agent_tokens_by_type') =>
    `${alias}:execExpression(expression:"${expression}",entity:{serviceName:"Agent",normal:true},duration:{start:"2026-09-26 09",end:"2026-09-26 09",step:HOUR}){error results{values{value}}}`;
  const valueOf = (reply, alias) => reply.json().data[alias].results[0].values[0].value;
  const addTokens = (oap) => oap.addEvents(tokenEvents({ atMs: NOW - 60_000, ...SENDER }, { input: 5 }));

  it('are shared for a few seconds under any alias, but not with a reload', async (t) => {
    const skip = skipper(t);
    const { oap, url, requestsTo } = await setUp(t);
    const replies = await times(50, (index) => postQuery(url, `{${sum(`v${index}`)}}`));
    assert.deepEqual(
      [new Set(replies.map((reply, index) => valueOf(reply, `v${index}`))), requestsTo('graphql').length],
      [new Set(['7']), 1],
    );
    const ask = async (headers?) => valueOf(await postQuery(url, `{${sum('a')}}`, {}, headers), 'a');
    addTokens(oap);
    assert.deepEqual([await ask(), await ask(RELOAD), await ask()], ['7', '12', '12']);
    addTokens(oap);
    skip(6000);
    assert.equal(await ask(), '17');
  });

  it('never mix old and new in one reply, nor go back in time', async (t) => {
    const { oap, url } = await setUp(t);
    await postQuery(url, `{${sum('a')} listLayers}`);
    addTokens(oap);
    const both = await postQuery(
      url,
      `{${sum('a')} ${sum('b', 'aggregate_labels(meter_ai_agent_tokens_by_source, sum(query_source))')}}`,
    );
    assert.deepEqual([valueOf(both, 'a'), valueOf(both, 'b')], ['12', '12']);
    assert.equal(valueOf(await postQuery(url, `{${sum('a')} listLayers}`), 'a'), '12');
  });

  it("move OAP's clock on by their age, and keep no failure", async (t) => {
    const skip = skipper(t);
    const { oap, url } = await setUp(t);
    const clock = async () => (await postQuery(url, '{getTimeInfo{currentTimestamp}}')).json().data.getTimeInfo;
    await clock();
    skip(3000);
    assert.ok((await clock()).currentTimestamp >= NOW + 3000);
    oap.metricErrors.set('meter_ai_agent_tokens_by_type', 'Internal IO exception');
    assert.ok((await postQuery(url, `{${sum('a')}}`)).json().data.a.error);
    oap.metricErrors.clear();
    assert.equal(valueOf(await postQuery(url, `{${sum('a')}}`), 'a'), '7');
  });
});
