import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { tokenFor } from '../support/gateway.js';
import { openPage } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { until } from '../support/wait.js';
import { skipWithout, useHost } from './host.js';
import { recipe, scratchFolder } from './recipes.js';

const DATA_FOLDERS = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ');

/** Debian's DokuWiki with its default settings, and with `wikitext` as its start page. */
async function startWiki(t, wikitext: string): Promise<string> {
  // Ahead of the folder's removal.
  t.after(() => php.kill() && once(php, 'exit'));
  const folder = scratchFolder(t);
  const { url, port, close } = await listen(() => new Response());
  await close();
  for (const name of DATA_FOLDERS) mkdirSync(`${folder}/${name}`);
  writeFileSync(`${folder}/pages/start.txt`, wikitext);
  writeFileSync(`${folder}/local.php`, `<?php $conf['savedir'] = '${folder}';`);
  writeFileSync(`${folder}/plugins.local.php`, "<?php $plugins['testing'] = 0;");
  writeFileSync(`${folder}/prepend.php`, `<?php define('DOKU_CONF', '${folder}/');`);
  const settings = ['-d', `auto_prepend_file=${folder}/prepend.php`, '-d', `session.save_path=${folder}/tmp`];
  const php = spawn('php', [...settings, '-S', `127.0.0.1:${port}`, '-t', '/usr/share/dokuwiki'], { stdio: 'ignore' });
  await until(() => {
    assert.equal(php.exitCode, null);
    return fetch(`${url}/VERSION`).catch(() => false);
  }, 'PHP to start');
  return url;
}

describe('in DokuWiki', { skip: skipWithout('/usr/share/dokuwiki/bin/render.php') }, () => {
  const host = useHost();

  it('shows a picture through a share link, and why an expired one shows none, where markup is only text', async (t) => {
    const inputs = { widget: 'agent-tokens-chart', service: 'Claude Code', from: 'now-7d' };
    const [link, expired] = [{}, { exp: 1 }].map((claims) => `${host.site.url}/share/${tokenFor(inputs, claims)}`);
    const [markup] = /\{\{.*?\}\}/.exec(recipe('Recipes', 'text'));
    const pictures = [link, expired].map((each) => markup.replace('LINK', each));
    const frame = `<html><iframe src="about:blank"></iframe></html>`;
    const url = await startWiki(t, ['====== Agents ======', ...pictures, frame].join('\n\n'));

    const page = await openPage(t, host.browser, 'about:blank');
    const errors = new Map();
    page.on('response', (reply) => errors.set(reply.url(), reply.headers()['oap-picture-error'] ?? 'none'));
    await page.goto(`${url}/doku.php`);
    // DokuWiki loads pictures lazily, so the page does not wait for them.
    await page.$$eval('.page img', (all) => Promise.all(all.map((picture) => picture.decode())));
    if (process.env.SCREENSHOTS_DIR) await page.screenshot({ path: `${process.env.SCREENSHOTS_DIR}/dokuwiki.png` });
    assert.match(await page.$eval('.page', ({ textContent }) => textContent), /<iframe/);
    const sizes = await page.$$eval('.page img', (all) => all.map(({ naturalWidth, width }) => [naturalWidth, width]));
    assert.deepEqual(sizes, [
      [1280, 640],
      [1280, 640],
    ]);
    assert.deepEqual(
      [link, expired].map((each) => errors.get(`${each}/image.png`)),
      ['none', 'refused'],
    );
  });
});
