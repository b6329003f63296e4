// The manual's recipe, in Backstage's own backend. The page is on another origin than the backend, as Backstage's is.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { CONVERSATIONS } from '../../demo/sample-oap/conversations/names.js';
import { startGateway } from '../support/gateway.js';
import { settled } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { assertReady, CORE_WIDGETS, coreFlows, element, INPUTS, property, useHost } from './host.js';
import { recipe, scratchFolder } from './recipes.js';

const FOLDER = 'test/hosts/backstage';
const TOKEN = 'a-made-up-token-for-this-test';

function skipReason(): string | false {
  if (existsSync(`${FOLDER}/node_modules/@backstage`)) return false;
  const message = 'Backstage is not installed. Run: npm run install:backstage';
  if (process.env.REQUIRE_HOSTS) throw new Error(message);
  return message;
}

/** `gateways` maps a proxy's name to a gateway's URL. Each gets its own copy of the recipe, which Backstage merges. */
async function startBackstage(folder: string, pageOrigin: string, gateways: Record<string, string>) {
  const { url, port, close } = await listen(() => new Response());
  await close();
  const backend = {
    baseUrl: url,
    listen: { host: '127.0.0.1', port },
    cors: { origin: pageOrigin, methods: ['GET', 'HEAD', 'PATCH', 'POST', 'PUT', 'DELETE'], credentials: true },
    auth: { externalAccess: [{ type: 'static', options: { token: TOKEN, subject: 'reader' } }] },
  };
  const recipes = Object.entries(gateways).map(([name, gatewayUrl]) =>
    recipe('Backstage', 'yaml').replace('/agents:', `/${name}:`).replace('http://127.0.0.1:8128', gatewayUrl),
  );
  const flags = [JSON.stringify({ backend }), ...recipes].flatMap((text, index) => {
    writeFileSync(`${folder}/${index}.yaml`, text);
    return ['--config', `${folder}/${index}.yaml`];
  });
  const child = spawn(process.execPath, ['backend.js', ...flags], {
    cwd: FOLDER,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const isReady = async () => {
    assert.equal(child.exitCode, null);
    return (await fetch(`${url}/.backstage/health/v1/readiness`).catch(() => null))?.ok;
  };
  await until(isReady, 'Backstage to start', { patienceMs: 120_000, intervalMs: 100 });
  return { url, stop: () => child.kill() && once(child, 'exit') };
}

describe('behind Backstage’s proxy', { skip: skipReason() }, () => {
  const host = useHost({ flags: ['--allow-conversations', '--max-builds', '1'] });
  const folder = scratchFolder({ after });
  let backstage, metricsOnly;
  before(async () => {
    metricsOnly = await startGateway(host.site.backend.url);
    backstage = await startBackstage(folder, host.site.url, { agents: host.site.url, metrics: metricsOnly.url });
  });
  after(() => Promise.all([backstage?.stop(), metricsOnly?.close()]));

  /** Runs the recipe's script, with stand-ins for the two front-end APIs. `page.documents` lists the replies for documents. */
  async function show(t, markup: string, proxyName = 'agents') {
    const head = `<script type="importmap">{ "imports": { "oap-agent-widgets": "/widgets/all.js" } }</script>
      <script type="module">
        const discoveryApi = { getBaseUrl: async (plugin) => '${backstage.url}/api/' + plugin };
        const fetchApi = {
          fetch(url, init) {
            const request = new Request(url, init);
            request.headers.set('authorization', 'Bearer ${TOKEN}');
            return fetch(request);
          },
        };
        ${recipe('Backstage', 'ts').replace('/agents', `/${proxyName}`)}
        window.show = (markup) => (document.body.innerHTML = markup.replaceAll('"/oap"', endpoint));
      </script>`;
    const page = await host.show(t, '', { head });
    page.documents = [];
    page.on(
      'response',
      (reply) => reply.request().method() === 'GET' && reply.url().includes('/v1/view') && page.documents.push(reply),
    );
    await page.waitForFunction('window.show');
    await page.evaluate((markup) => void window.show(markup), markup);
    return page;
  }

  const timeline = (conversation = INPUTS.conversation) =>
    element('conversation-timeline', { endpoint: '/oap', service: INPUTS.service, conversation });
  const asked = (route: string) => host.site.requests.filter((request) => request.route === route).length;

  it('lets nobody in without Backstage’s token', async () => {
    const reply = await fetch(`${backstage.url}/api/proxy/agents/graphql`, {
      method: 'POST',
      body: '{"query":"{version}"}',
    });
    assert.equal(reply.status, 401);
    assert.equal(host.site.requests.length, 0);
  });

  it('runs the core flows, and documents travel compressed', async (t) => {
    const page = await show(t, CORE_WIDGETS);
    await coreFlows(page);
    assert.equal(page.documents[0].headers()['content-encoding'], 'gzip');
  });

  it('sends a document once to a reader who comes back, and anew for reload()', async (t) => {
    await assertReady(await show(t, timeline()), 1);
    const page = await show(t, '');
    const network = await page.createCDPSession();
    const statuses = [];
    // Only this event has the status that was on the wire.
    network.on('Network.responseReceivedExtraInfo', ({ statusCode }) => statuses.push(statusCode));
    await network.send('Network.enable');
    await page.evaluate((markup) => void window.show(markup), timeline());
    await assertReady(page, 1);
    await until(
      () => statuses.includes(304),
      () => `304 among ${statuses}`,
    );
    assert.equal(page.documents[0].headers()['retry-after'], '0');

    const builds = asked('view');
    await page.$eval('conversation-timeline', (widget) => widget.reload());
    await until(() => asked('view') === builds + 1, 'OAP to build it again');
    await assertReady(page, 1);
  });

  it('opens a queued document through an early reply', async (t) => {
    const { oap } = host.site;
    oap.fault = { name: 'silent', route: 'view', times: 1 };
    const page = await show(t, timeline(CONVERSATIONS.cacheMiss) + timeline(CONVERSATIONS.incomplete));
    const early = await until(() => page.documents.find((reply) => reply.status() === 202), 'an early reply');
    assert.equal(early.headers()['x-accel-buffering'], 'no');
    oap.resume();
    await assertReady(page, 2);
  });

  it('prices a list with the gateway’s ledgers', async (t) => {
    const page = await show(
      t,
      element('conversation-list', { endpoint: '/oap', service: 'LangGraph', from: 'now-7d' }),
    );
    await until(async () => (await property(page, 'conversation-list', 'data'))?.rows[0].costUsd > 0, 'a cost');
  });

  it('keeps the reason for a refusal, and how long to wait', async (t) => {
    const page = await show(t, timeline(), 'metrics');
    assert.match((await settled(page))[0], /error: .*--allow-conversations/);

    host.site.oap.fault = { name: '429', route: 'graphql', retryAfter: 600 };
    t.after(() => (host.site.oap.fault = undefined));
    const waitSeconds = await page.evaluate(
      async (url, token) => {
        const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
        const reply = await fetch(url, { method: 'POST', headers, body: '{"query":"{version}"}', cache: 'reload' });
        return reply.headers.get('Retry-After');
      },
      `${backstage.url}/api/proxy/agents/graphql`,
      TOKEN,
    );
    assert.equal(waitSeconds, '600');
  });
});
