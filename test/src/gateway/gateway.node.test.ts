import assert from 'node:assert/strict';
import { get } from 'node:http';
import { describe, it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/index.js';
import { gatewayFor, startGateway } from '../../support/gateway.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { listen, startSampleOap } from '../../support/serve-sample-oap.js';
import { until } from '../../support/wait.js';
import { postQuery, rawRequest } from './requests.js';

const NOW = Date.UTC(2026, 8, 26, 10);
const ODD_ID = 'a/b &+"会話';
const DURATION = '{start:"2026-09-26 09",end:"2026-09-26 10",step:HOUR}';
const idOf = (name) => `${Buffer.from(name).toString('base64')}.1`;
const documentOf = (conversation) =>
  Buffer.from(
    JSON.stringify({
      format: 'asz.view',
      version: '1.0',
      conversation,
      head: { round: 1 },
      summary: { title: 'x'.repeat(300_000), from: NOW - 1000, to: NOW },
      files: [],
      streams: [],
      talks: [],
    }),
  );
const viewPath = (service, id = ODD_ID) =>
  `/oap/ai-agent/conversations/${encodeURIComponent(id)}/v1/view?service=${encodeURIComponent(service)}&instance=box`;
const tokensOf = (service) =>
  `execExpression(expression:"meter_ai_agent_tokens_by_type",entity:{serviceName:"${service}",normal:true},duration:${DURATION}){results{values{value}}}`;

async function setUp(t, ...flags) {
  const services = ['Public & Co', 'Secret'];
  const oap = await startSampleOap({
    now: NOW,
    zone: '+0000',
    events: services.flatMap((service) => tokenEvents({ atMs: NOW - 60_000, service, instance: 'box' }, { input: 7 })),
    conversations: services.map((service) => storedFromDocument(documentOf(ODD_ID), { service, instance: 'box' })),
  });
  const gateway = await startGateway(oap.url, ...flags);
  t.after(() => Promise.all([gateway.close(), oap.close().catch(() => {})]));
  return { oap, gateway, url: gateway.url };
}

describe('queries', () => {
  it('passes what the widgets ask, through aliases, fragments and variables', async (t) => {
    const { url } = await setUp(t);
    const reply = await postQuery(
      url,
      `query Q($e: String = "meter_ai_agent_tokens_by_type", $name: String) { ...Top }
       fragment Top on Query { ... on Query { mine: execExpression(expression: $e, entity: {serviceName: $name, normal: true}, duration: ${DURATION}) { r: results { ...V } } } }
       fragment V on MQEValues { values { value } }`,
      { name: 'Secret' },
    );
    assert.deepEqual(reply.json(), { data: { mine: { r: [{ values: [{ value: '7' }, { value: null }] }] } } });
  });

  it('refuses everything else before it reaches OAP', async (t) => {
    const { url, oap } = await setUp(t, '--allow-conversations');
    const entity = 'entity:{serviceName:"Secret",normal:true}';
    for (const query of [
      'mutation{createProfileTask(creationRequest:{}){id}}',
      'subscription{version}',
      '{__schema{types{name}}}',
      '{version:queryLogs{logs{content}}}',
      '{...F} fragment F on Query{queryTrace(traceId:"1"){spans{spanId}}}',
      '{...F} fragment F on Query{...F}',
      'query A{version} query B{findService(serviceName:"x"){id}}',
      '{version @include(if:true)}',
      '{listServices{id}}',
      '{listServices(layer:"GENERAL"){id}}',
      '{listServices(layer:"AI_AGENT"){layers}}',
      '{getTimeInfo{constructor}}',
      `{execExpression(expression:"service_cpm",${entity},duration:${DURATION}){error}}`,
      `{execExpression(expression:"meter_ai_agent_tokens_by_type+service_cpm",${entity},duration:${DURATION}){error}}`,
      `{execExpression(expression:"meter_ai_agent_tokens_by_type",${entity},duration:${DURATION},dumpDBRsp:true){error}}`,
      `{execExpression(expression:"meter_ai_agent_tokens_by_type",entity:{normal:true},duration:${DURATION}){error}}`,
      `{${'version '.repeat(20_000)}}`,
      'not a query',
    ]) {
      const { status, refusal } = await postQuery(url, query);
      assert.deepEqual([status === 400 || status === 403, refusal], [true, 'query'], query.slice(0, 200));
    }
    assert.equal((await postQuery(url, `{version}${' '.repeat(600_000)}`)).status, 413);
    assert.equal((await postQuery(url, '{version}', {}, { 'content-type': 'text/plain' })).status, 415);
    for (const path of ['/oap/v1/metrics', '/oap/status/config/ttl', '/oap/graphql?query={version}', '/graphql']) {
      assert.equal((await rawRequest(url, path)).status, 404, path);
    }
    assert.deepEqual(oap.requests, []);
  });

  it('lists runtimes only for an id that is an agent', async (t) => {
    const { url, oap } = await setUp(t);
    const ask = (name) => postQuery(url, `{listInstances(serviceId:"${idOf(name)}",duration:${DURATION}){name}}`);
    assert.equal((await ask('payments-database')).refusal, 'service');
    assert.ok(oap.requests.every(({ query }) => !query.includes('listInstances')));
    assert.deepEqual((await ask('Secret')).json().data.listInstances, [{ name: 'box' }]);
  });
});

describe('conversations', () => {
  const list = (service, instanceOf = service) =>
    `{listConversations(condition:{service:{serviceName:"${service}"},instance:{serviceName:"${instanceOf}",instanceName:"box"}},duration:${DURATION}){conversations{conversation}}}`;

  it('are off by default, and the refusal names the flag', async (t) => {
    const { url, oap } = await setUp(t);
    const files = viewPath('Secret').replace('view', 'files');
    for (const reply of [
      await postQuery(url, list('Secret')),
      await rawRequest(url, viewPath('Secret')),
      await rawRequest(url, files),
    ]) {
      assert.deepEqual([reply.status, reply.headers['oap-gateway-refusal']], [403, 'conversations']);
      assert.match(reply.text, /--allow-conversations/);
    }
    assert.deepEqual(oap.requests, []);
  });

  it('--service limits every list, id, expression and route', async (t) => {
    const { url, oap } = await setUp(t, '--allow-conversations', '--service', 'Public & Co');
    const agents = await postQuery(
      url,
      '{a:listServices(layer:"AI_AGENT"){name:id} a:listServices(layer:"AI_AGENT"){id}}',
    );
    assert.deepEqual(agents.json().data.a, [{ name: idOf('Public & Co'), id: idOf('Public & Co') }]);
    for (const query of [
      `{${tokensOf('Secret')}}`,
      `{${tokensOf('Secret').replace('meter_ai_agent_tokens_by_type', 'top_n(meter_ai_agent_mcp_calls,2000,des)')}}`,
      `{listInstances(serviceId:"${idOf('Secret')}",duration:${DURATION}){name}}`,
      `{findEndpoint(serviceId:"${idOf('Secret')}",limit:5){name}}`,
      list('Secret'),
      list('Public & Co', 'Secret'),
    ]) {
      assert.equal((await postQuery(url, query)).refusal, 'service', query);
    }
    assert.equal((await rawRequest(url, viewPath('Secret'))).status, 403);
    assert.equal((await rawRequest(url, `${viewPath('Public & Co')}&service=Secret`)).status, 400);
    assert.doesNotMatch(JSON.stringify(oap.requests), /Secret/);

    assert.equal((await postQuery(url, list('Public & Co'))).json().data.listConversations.conversations.length, 1);
    assert.deepEqual((await rawRequest(url, viewPath('Public & Co'))).bytes, documentOf(ODD_ID));
  });

  it("passes OAP's compression through, and compresses what OAP does not", async (t) => {
    const { url } = await setUp(t, '--allow-conversations');
    const gzip = { 'accept-encoding': 'br, gzip' };
    assert.deepEqual(
      gunzipSync((await rawRequest(url, viewPath('Secret'), { headers: gzip })).bytes),
      documentOf(ODD_ID),
    );
    assert.match(gunzipSync((await postQuery(url, '{listLayers}', {}, gzip)).bytes).toString(), /AI_AGENT/);
    assert.match((await postQuery(url, '{listLayers}', {}, { 'accept-encoding': 'gzip;q=0' })).text, /AI_AGENT/);
  });

  it('streams, and aborts upstream when the client leaves', async (t) => {
    const { url, oap } = await setUp(t, '--allow-conversations');
    for (const fault of [{ name: 'stalled', afterBytes: 1000 }, { name: 'silent' }]) {
      oap.oap.fault = fault;
      oap.requests.length = 0;
      let received = 0;
      const request = get(url + viewPath('Secret'), (reply) =>
        reply.on('data', ({ length }) => (received += length)).on('error', () => {}),
      );
      request.on('error', () => {});
      await until(() => oap.requests.length === 1 && (fault.name === 'silent' || received > 0));
      assert.equal(oap.requests[0].outcome, 'open');
      request.destroy();
      await until(() => oap.requests[0].outcome === 'aborted');
    }
  });

  it('never makes a cut reply look whole', async (t) => {
    const { url, oap } = await setUp(t, '--allow-conversations');
    oap.oap.fault = { name: 'cut', afterBytes: 70_000 };
    await assert.rejects(rawRequest(url, viewPath('Secret')), /aborted|hang up/);
  });
});

describe('access', () => {
  it('refuses a foreign Host on loopback, unless it is listed', async (t) => {
    const { url, gateway } = await setUp(t, '--allow-host', 'Widgets.example.com');
    const statusFor = async (host) => (await postQuery(url, '{version}', {}, { host })).status;
    const hosts = ['localhost:1', '[::1]:2', 'widgets.example.com:443', 'evil.example', '127.0.0.1.evil.example'];
    assert.deepEqual(await Promise.all(hosts.map(statusFor)), [200, 200, 200, 403, 403]);
    assert.match(gateway.log.join(), /--allow-host evil\.example/);
    assert.equal((await rawRequest(url, '/healthz', { headers: { host: 'probe.example' } })).status, 200);
  });

  it('takes only addresses and listed names on any other address too', async () => {
    const statusFor = async (host, listenOn) => {
      const { app } = gatewayFor('http://127.0.0.1:1', ['--host', listenOn]);
      return (await app.request('/embed?widget=agent-list', { headers: { host } })).status;
    };
    const hosts = ['192.0.2.7:8128', '[2001:db8::1]', 'localhost', 'evil.example', '192.0.2.7.evil.example', ''];
    assert.deepEqual(
      await Promise.all(hosts.map((host) => statusFor(host, '0.0.0.0'))),
      [200, 200, 200, 403, 403, 403],
    );
    assert.equal(await statusFor('box.example:8128', 'Box.example'), 200);
  });

  it('serves its own origin and the listed ones', async (t) => {
    const { url, oap, gateway } = await setUp(t, '--allow-origin', 'HTTPS://Wiki.example.com/');
    const ask = (headers) => postQuery(url, '{version}', {}, headers);
    for (const headers of [
      { origin: 'https://other.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
    ]) {
      const reply = await ask(headers);
      assert.deepEqual([reply.refusal, reply.headers['access-control-allow-origin']], ['origin', undefined]);
    }
    assert.deepEqual(oap.requests, []);
    assert.match(gateway.log[0], /--allow-origin https:\/\/other\.example/);

    const listed = { origin: 'https://wiki.example.com' };
    const preflight = await rawRequest(url, '/oap/graphql', { method: 'OPTIONS', headers: listed });
    for (const reply of [
      await ask(listed),
      preflight,
      await rawRequest(url, viewPath('Secret'), { headers: listed }),
    ]) {
      assert.equal(reply.headers['access-control-allow-origin'], listed.origin);
    }
    assert.equal((await ask({ origin: url })).status, 200);
    assert.equal((await ask({ origin: 'https://portal.example', 'sec-fetch-site': 'same-origin' })).status, 200);
    assert.equal((await ask({ origin: 'http://portal.example', 'x-forwarded-host': 'portal.example' })).status, 200);
  });

  it('may be framed only by the listed origins, and says which flag is missing', async (t) => {
    const { url } = await setUp(t, '--allow-frame', 'https://wiki.example.com');
    const framedBy = (referer) =>
      rawRequest(url, '/embed?widget=cache-share-gauge', {
        headers: { referer, 'sec-fetch-dest': 'iframe', 'sec-fetch-site': 'cross-site' },
      });
    const allowed = await framedBy('https://wiki.example.com/page');
    assert.match(allowed.headers['content-security-policy'], /frame-ancestors 'self' https:\/\/wiki\.example\.com$/);
    assert.match(allowed.headers['content-security-policy'], /; img-src data:;/);
    assert.match(allowed.text, /data-widget="cache-share-gauge"/);
    const refused = await framedBy('https://other.example/');
    assert.match(refused.text, /--allow-frame https:\/\/other\.example/);
    assert.doesNotMatch(refused.text, /<script/);
    assert.doesNotMatch((await rawRequest(url, '/embed?widget=<script>')).text, /<script/);
  });

  it('keeps cookies and credentials on their own side, and sends the configured header', async (t) => {
    let seen;
    const upstream = await listen((request) => {
      seen = request.headers;
      return Response.json({ data: {} }, { headers: { 'set-cookie': 'oap=1', 'access-control-allow-origin': '*' } });
    });
    const gateway = await startGateway(upstream.url, '--oap-header', 'X-Token: a: b');
    t.after(() => Promise.all([gateway.close(), upstream.close()]));
    const { headers } = await postQuery(
      gateway.url,
      '{version}',
      {},
      { cookie: 'user=1', authorization: 'Bearer mine' },
    );
    assert.deepEqual(
      ['cookie', 'authorization', 'x-token'].map((name) => seen.get(name)),
      [null, null, 'a: b'],
    );
    assert.deepEqual(
      [headers['set-cookie'], headers['access-control-allow-origin'], headers['cache-control']],
      [undefined, undefined, 'no-store'],
    );
  });

  it('answers 502 while OAP is down, and works again when it is back', async (t) => {
    const { url, oap } = await setUp(t);
    assert.equal((await postQuery(url, '{version}')).status, 200);
    await oap.close();
    assert.equal((await postQuery(url, '{version}')).status, 502);
    const again = await startSampleOap({ port: oap.port, events: [] });
    t.after(again.close);
    assert.equal((await postQuery(url, '{version}')).status, 200);
  });
});
