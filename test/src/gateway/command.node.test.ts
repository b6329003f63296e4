import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { it } from 'node:test';
import { tokenEvents } from '../../support/sample-oap.js';
import { listen, startSampleOap } from '../../support/serve-sample-oap.js';
import { until } from '../../support/wait.js';
import { postQuery, rawRequest } from './requests.js';

const COMMAND = 'dist/node/gateway.js';
const run = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8', timeout: 20_000 });

async function serve(t, flags, env = {}) {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', ...flags], { env });
  t.after(() => child.kill());
  const gateway = { output: '', url: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (gateway.output += text));
  await until(() => (gateway.url = /http:\/\/127\.0\.0\.1:\d+/.exec(gateway.output)?.[0]));
  return gateway;
}

it('takes its flags from the environment, prints its URL on loopback, and stops when told', async (t) => {
  const oap = await startSampleOap({ events: [] });
  const env = {
    OAP_WIDGETS_OAP: `${oap.url}/graphql`,
    OAP_WIDGETS_PORT: '0',
    OAP_WIDGETS_ALLOW_ORIGIN: 'https://a.example, https://b.example',
  };
  const child = spawn(process.execPath, [COMMAND, 'serve'], { env });
  t.after(() => (child.kill(), oap.close()));
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(child.stdout, 'data')));

  assert.equal((await postQuery(url, '{version}', {}, { origin: 'https://b.example' })).status, 200);
  const script = await fetch(`${url}/widgets/all.js`);
  assert.match(script.headers.get('content-type'), /javascript/);
  await script.text();
  const again = await fetch(`${url}/widgets/all.js`, { headers: { 'if-none-match': script.headers.get('etag') } });
  assert.equal(again.status, 304);
  child.kill('SIGTERM');
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});

it('explains itself, and names the flag that it cannot use', () => {
  assert.match(run('--help').stdout, /--allow-conversations/);
  const start = ['serve', '--oap', 'http://127.0.0.1:1', '--port', '0'];
  for (const [args, message] of [
    [['serve'], /--oap takes the URL/],
    [['serve', '--oap', 'oap:12800'], /--oap takes the URL/],
    [['serve', '--oap', 'http://user:secret@127.0.0.1:1'], /--oap-header/],
    [[...start, '--allow-origin', 'null'], /--allow-origin .*"null"/],
    [[...start, '--allow-frame', '*'], /--allow-frame takes one exact origin/],
    [[...start, '--service', ''], /--service is empty/],
    [[...start, '--oap-header', 'Bearer secret'], /--oap-header takes/],
    [[...start, '--alow-origin', 'x'], /--alow-origin/],
  ]) {
    const { status, stderr } = run(...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /secret|\n +at /);
  }
});

it('checks OAP and --service at the start, and shows the result at its URL', async (t) => {
  const events = ['Claude Code', '<b>Codex'].flatMap((service) =>
    tokenEvents({ atMs: Date.now() - 60_000, service, instance: 'box' }, { input: 7 }),
  );
  const oap = await startSampleOap({ events });
  t.after(oap.close);

  const good = await serve(t, ['--oap', oap.url]);
  await until(() => /OAP answers.*Claude Code/.test(good.output));
  const { status, text } = await rawRequest(good.url, '/');
  assert.equal(status, 200);
  assert.match(text, /OAP answers[^]*&lt;b&gt;Codex[^]*service=Claude\+Code[^]*--allow-conversations/);

  const mistyped = await serve(t, ['--oap', oap.url, '--service', 'claude-code']);
  await until(() => /no agent “claude-code”.*--service.*\nOAP has: “Claude Code”/.test(mistyped.output));
  const page = (await rawRequest(mistyped.url, '/')).text;
  assert.match(page, /no agent “claude-code”/);
  assert.doesNotMatch(page, /Claude Code|Codex|OAP answers|127\.0\.0\.1/);

  const lost = await serve(t, ['--oap', `${oap.url}/wrong`]);
  await until(() => lost.output.includes('--oap does not lead to OAP'));
});

it('outlives a reply that is too large to filter for --service', async (t) => {
  const row = { gatewayAgentName: 'Mine', ['x'.repeat(100_000)]: 'id' };
  const oap = await listen(() => Response.json({ data: { listServices: Array(600).fill(row) } }));
  t.after(oap.close);
  const { url } = await serve(t, ['--oap', oap.url, '--service', 'Mine'], { NODE_OPTIONS: '--max-old-space-size=128' });
  assert.equal((await postQuery(url, '{listServices(layer:"AI_AGENT"){id}}')).status, 413);
  assert.equal((await rawRequest(url, '/healthz')).status, 200);
});
