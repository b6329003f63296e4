import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { htmlPage, openPage } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { assertReady, CORE_WIDGETS, coreFlows, INPUTS, MODULE, skipWithout, useHost } from './host.js';
import { recipe, scratchFolder } from './recipes.js';

const LOGIN = { username: 'reader', password: 'made-up' };

async function startNginx(t, gatewayUrl: string, pageHtml: string): Promise<string> {
  // Ahead of the folder's removal.
  t.after(() => nginx.kill() && once(nginx, 'exit'));
  const folder = scratchFolder(t);
  const { url, port, close } = await listen(() => new Response());
  await close();
  const location = recipe('nginx', 'nginx').replace('http://127.0.0.1:8128', gatewayUrl).replace('/etc/nginx', folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  chmodSync(folder, 0o755);
  writeFileSync(`${folder}/agents.htpasswd`, `${LOGIN.username}:{PLAIN}${LOGIN.password}\n`);
  writeFileSync(`${folder}/index.html`, pageHtml);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(' ')} server { listen 127.0.0.1:${port}; root ${folder}; ${location} } }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  await until(() => {
    assert.equal(nginx.exitCode, null);
    return fetch(url).catch(() => false);
  }, 'nginx to start');
  return url;
}

describe('behind nginx', { skip: skipWithout('nginx') }, () => {
  const host = useHost();

  it("serves the elements and the iframe page under a prefix, and only after the site's login", async (t) => {
    const markup = (MODULE + CORE_WIDGETS).replace(/"\/(oap|widgets)/g, '"/agents/$1');
    const url = await startNginx(t, host.site.url, htmlPage(markup));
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
});
