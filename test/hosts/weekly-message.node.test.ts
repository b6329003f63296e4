import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { it } from 'node:test';
import { promisify } from 'node:util';
import { SHARE_ENV } from '../support/gateway.js';
import { startSite } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { skipWithout } from './host.js';
import { recipe, scratchFolder } from './recipes.js';

const run = promisify(execFile);

it('posts the picture that the share command names to a webhook', { skip: skipWithout('curl') }, async (t) => {
  let posted: FormData;
  const site = await startSite();
  const chat = await listen(async (request) => ((posted = await request.formData()), new Response()));
  t.after(() => Promise.all([site.close(), chat.close()]));
  const share = ['dist/node/gateway.js', 'share', '--base', site.url, 'widget=agent-list&service=*&from=now-7d'];
  const { stdout } = await run(process.execPath, share, { env: SHARE_ENV });
  const LINK = stdout.split('/embed')[0];
  assert.equal(stdout, `${LINK}/embed\n${LINK}/image.png\n${LINK}/image.svg\n`);

  const env = { PATH: process.env.PATH, LINK, WEBHOOK: chat.url };
  await run('sh', ['-c', recipe('Recipes', 'sh')], { cwd: scratchFolder(t), env });
  const png = Buffer.from(await posted.get('file').arrayBuffer());
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16)], ['PNG', 1280]);
  assert.match(await (await fetch(`${LINK}/image.svg`)).text(), /Claude Code/);
});
