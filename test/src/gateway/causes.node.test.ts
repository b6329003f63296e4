// What a reader and the operator are told when the fault lies between the gateway and OAP.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { OapClient } from '../../../src/oap/client.js';
import { downloadView } from '../../../src/oap/conversation-routes.js';
import { listInstances } from '../../../src/oap/instances.js';
import { findAgent } from '../../../src/oap/server.js';
import { startGateway } from '../../support/gateway.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { startSampleOap } from '../../support/serve-sample-oap.js';
import { postQuery } from './requests.js';

const DURATION = { start: '2026-01-01', end: '2026-01-02', step: 'DAY' };
const afresh = () => ({ signal: new AbortController().signal, notBeforeMs: performance.now() });

async function oapWith(t, services, options = {}) {
  const events = services.flatMap((service) =>
    tokenEvents({ atMs: Date.now() - 60_000, service, instance: 'box' }, { input: 7 }),
  );
  const oap = await startSampleOap({ events, ...options });
  t.after(() => oap.close().catch(() => {}));
  return oap;
}

async function through(t, oapUrl, ...flags) {
  const gateway = await startGateway(oapUrl, '--allow-conversations', ...flags);
  t.after(gateway.close);
  const client = new OapClient(`${gateway.url}/oap`, fetch);
  const address = { service: 'A', instance: 'box', conversation: 'c', coldStage: false };
  return {
    ...gateway,
    client,
    view: () => downloadView(client, address, afresh().signal),
    runtimes: (name) =>
      client.withServer(afresh(), (server) => listInstances(client, findAgent(server, name).id, DURATION, afresh())),
  };
}

async function assertTold(t, oapUrl, reader, operator) {
  const { runtimes, view, log } = await through(t, oapUrl);
  await assert.rejects(runtimes('A'), { code: 'bad-gateway', message: reader });
  await assert.rejects(view(), { code: 'bad-gateway', message: reader });
  assert.match(log.join(), operator);
}

it('does not ask the reader to sign in when it is the gateway that is kept out', async (t) => {
  const { url, oap } = await oapWith(t, ['A']);
  for (const fault of ['401', '403']) {
    oap.fault = fault;
    await assertTold(t, url, /does not let the gateway in/, RegExp(`${fault}.*--oap-header`));
  }
  oap.fault = 'html';
  await assertTold(t, url, /--oap does not lead/, /web page.*--oap-header/);
});

it('blames --oap for a wrong path or scheme', async (t) => {
  const { url } = await oapWith(t, ['A']);
  await assertTold(t, `${url}/wrong`, /--oap does not lead/, /no \/graphql.*context path/);
  await assertTold(t, url.replace('http:', 'https:'), /--oap does not lead/, /does not speak https/);
});

it('says how to trust a private certificate', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'certificate-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const command = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=oap -keyout key -out cert';
  execFileSync('openssl', command.split(' '), { cwd: folder, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
  const server = createServer({ key, cert }).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  await assertTold(t, `https://127.0.0.1:${server.address().port}`, /certificate/, /NODE_EXTRA_CA_CERTS/);
});

it('tells a mistyped --service from an OAP without agents', async (t) => {
  const mistyped = await through(t, (await oapWith(t, ['Claude Code'])).url, '--service', 'claude-code');
  await assert.rejects(mistyped.runtimes('Claude Code'), { code: 'refused', message: /none of the agents.*--service/ });
  assert.match(mistyped.log.join(), /no agent “claude-code”/);
  const empty = await through(t, (await oapWith(t, [])).url, '--service', 'A');
  await assert.rejects(empty.runtimes('A'), { code: 'no-agents' });
});

for (const flags of [[], ['--service', 'A', '--service', 'Gone']]) {
  it(`says that an agent has left OAP, and serves the others in its batch (${flags.length} flags)`, async (t) => {
    const before = await oapWith(t, ['A', 'Gone']);
    const { client, runtimes } = await through(t, before.url, ...flags);
    const gone = await client.withServer(afresh(), (server) => findAgent(server, 'Gone'));
    await before.close();
    await oapWith(t, ['A'], { port: before.port });

    await Promise.all([assert.rejects(runtimes('Gone'), { message: /OAP has no agent “Gone”/ }), runtimes('A')]);
    await assert.rejects(listInstances(client, gone.id, DURATION, afresh()), { message: /no longer has this agent/ });
  });
}

it('does not tell whether OAP has an agent that --service leaves out', async (t) => {
  const { url } = await through(t, (await oapWith(t, ['A', 'Secret'])).url, '--service', 'A');
  const ask = async (name) => (await postQuery(url, `{findEndpoint(serviceId:"${btoa(name)}.1",limit:1){name}}`)).text;
  assert.equal(await ask('Secret'), await ask('Absent'));
});
