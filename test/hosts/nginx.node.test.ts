import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { rawRequest } from '../src/gateway/requests.js';
import { startGateway, tokenFor } from '../support/gateway.js';
import { htmlPage, openPage } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { assertReady, CORE_WIDGETS, coreFlows, INPUTS, MODULE, skipWithout, useHost } from './host.js';
import { recipe, scratchFolder } from './recipes.js';

const LOGIN = { username: 'reader', password: 'made-up' };

async function startNginx(t, gatewayUrl: string, pageHtml = '') {
  // Ahead of the folder's removal.
  t.after(() => nginx.kill() && once(nginx, 'exit'));
  const folder = scratchFolder(t);
  const { url, port, close } = await listen(() => new Response());
  await close();
  const location = (recipe('nginx', 'nginx') + recipe('Open share links alone', 'nginx'))
    .replaceAll('http://127.0.0.1:8128', gatewayUrl)
    .replace('/etc/nginx', folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  chmodSync(folder, 0o755);
  writeFileSync(`${folder}/agents.htpasswd`, `${LOGIN.username}:{PLAIN}${LOGIN.password}\n`);
  writeFileSync(`${folder}/index.html`, pageHtml);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; pid nginx.pid; events {}
    http { access_log nginx.log; error_log nginx.log; ${temporary.join(' ')} server { listen 127.0.0.1:${port}; root ${folder}; ${location} } }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  await until(() => {
    assert.equal(nginx.exitCode, null);
    return fetch(url).catch(() => false);
  }, 'nginx to start');
  return { url, readLog: () => readFileSync(`${folder}/nginx.log`, 'utf8') };
}

describe('behind nginx', { skip: skipWithout('nginx') }, () => {
  const host = useHost();

  it("serves the elements and the iframe page under a prefix, and only after the site's login", async (t) => {
    const markup = (MODULE + CORE_WIDGETS).replace(/"\/(oap|widgets)/g, '"/agents/$1');
    const { url } = await startNginx(t, host.site.url, htmlPage(markup));
    assert.equal(
      (await fetch(`${url}/agents/oap/graphql`, { method: 'POST', body: '{"query":"{version}"}' })).status,
      401,
    );
    assert.equal(host.site.requests.length, 0);

    const page = await openPage(t, host.browser, 'about:blank');
    await page.authenticate(LOGIN);
    await page.goto(url);
    await coreFlows(page);
    await page.goto(`${url}/agents/embed?${new URLSearchParams({ widget: 'conversation-transcript', ...INPUTS })}`);
    await assertReady(page, 1);
    assert.ok(host.site.requests.every(({ headers }) => !headers.has('authorization')));
  });

  it('opens share links and nothing else without the login, and logs no token', async (t) => {
    const gateway = await startGateway(host.site.backend.url, '--allow-conversations');
    const { url, readLog } = await startNginx(t, gateway.url);
    const { service, conversation } = INPUTS;
    const links = [
      { widget: 'agent-metric-chart', metric: 'cost', service, lang: 'fr' },
      { widget: 'conversation-transcript', service, conversation },
    ].map((inputs) => `${url}/agents/share/${tokenFor(inputs)}`);
    try {
      // The other test's browser remembers the login.
      const stranger = await host.browser.createBrowserContext();
      for (const link of links) await assertReady(await openPage(t, stranger, `${link}/embed`), 1);
      assert.equal((await fetch(`${links[0]}/image.png`)).headers.get('Content-Type'), 'image/png');
      for (const up of ['../', '%2e%2e/', '..%2f', '..\\', '..%5c', '%252e%252e/', 'widgets/..\\..\\']) {
        const { status } = await rawRequest(url, `/agents/share/${up}embed?widget=agent-list`);
        assert.ok([400, 401, 403].includes(status), `${up}: ${status}`);
      }
    } finally {
      await gateway.close();
    }
    assert.equal((await fetch(`${links[0]}/embed`)).status, 502);
    assert.match(readLog(), /agents\/share\/\.\.\/embed/);
    assert.doesNotMatch(readLog() + gateway.log.join(), /eyJ/);
  });
});
