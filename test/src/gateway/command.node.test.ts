import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { it } from 'node:test';
import { startSampleOap } from '../../support/serve-sample-oap.js';
import { postQuery } from './requests.js';

const COMMAND = 'dist/node/gateway.js';
const run = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8', timeout: 20_000 });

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
  const serve = ['serve', '--oap', 'http://127.0.0.1:1', '--port', '0'];
  for (const [args, message] of [
    [['serve'], /--oap takes the URL/],
    [['serve', '--oap', 'oap:12800'], /--oap takes the URL/],
    [['serve', '--oap', 'http://user:secret@127.0.0.1:1'], /--oap-header/],
    [[...serve, '--allow-origin', 'null'], /--allow-origin .*"null"/],
    [[...serve, '--allow-frame', '*'], /--allow-frame takes one exact origin/],
    [[...serve, '--service', ''], /--service is empty/],
    [[...serve, '--oap-header', 'Bearer secret'], /--oap-header takes/],
    [[...serve, '--alow-origin', 'x'], /--alow-origin/],
  ]) {
    const { status, stderr } = run(...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /secret|\n +at /);
  }
});
