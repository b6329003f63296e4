// Each way of getting a widget into a page, through the gateway on a slow link, from navigation to drawn. The floor is a
// page with no script file that asks the gateway one question.
import { CONVERSATIONS } from '../../demo/sample-oap/conversations/index.js';
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { ratioRow } from './measure.js';
import { startGatewayCommand } from './processes.js';
import { startStage, waitForCalm, whenReady } from './stage.js';

const LINK = { offline: false, latency: 40, downloadThroughput: 50e6 / 8, uploadThroughput: 50e6 / 8 };
const CASES = {
  'agent-tokens-chart': { service: 'Claude Code' },
  'conversation-explorer': { service: 'Claude Code', conversation: CONVERSATIONS.showcase },
};

export default async function* ({ runs, seed }) {
  const stage = await startStage({ sample: createSampleOap({ now: Date.now(), seed, contextPath: '/sample' }) });
  const gateway = await startGatewayCommand(`${stage.url}/sample`, '--allow-origin', stage.url);
  const drawnMs = (url: string, done = whenReady()) =>
    stage.inNewTab('', async (page) => {
      await page.cdp.send('Network.enable');
      await page.cdp.send('Network.emulateNetworkConditions', LINK);
      await page.evaluateOnNewDocument(`window.done = ${done}.then(() => performance.now())`);
      await waitForCalm(page.browser());
      await page.goto(url);
      return page.evaluate('done');
    });
  const serve = (path: string, markup: string) => (stage.files.set(path, `<!doctype html>${markup}`), stage.url + path);

  try {
    for (const [tag, inputs] of Object.entries(CASES)) {
      const attributes = Object.entries(inputs).map(([name, value]) => `${name}="${value}"`);
      const element = `<${tag} endpoint="${gateway.url}/oap" ${attributes.join(' ')}></${tag}>`;
      const pageWith = (file: string, type: string) =>
        serve(`/${file}.html`, `<script ${type} src="${gateway.url}/widgets/${file}"></script>${element}`);
      const ways = {
        [`${tag}.js`]: pageWith(`${tag}.js`, 'type="module"'),
        'all.js': pageWith('all.js', 'type="module"'),
        'all.classic.js': pageWith('all.classic.js', 'defer'),
        'the iframe page': `${gateway.url}/embed?${new URLSearchParams({ widget: tag, ...inputs })}`,
      };
      const times = Object.fromEntries(['floor', ...Object.keys(ways)].map((way) => [way, []]));
      const oneQuestion = `fetch('${gateway.url}/oap/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"query":"{version}"}' })`;
      for (let run = 0; run < runs; run++) {
        times.floor.push(await drawnMs(serve('/floor.html', ''), oneQuestion));
        for (const [way, url] of Object.entries(ways)) times[way].push(await drawnMs(url));
      }
      for (const way of Object.keys(ways)) yield ratioRow(`${tag} with ${way}: drawn ÷ floor`, times[way], times.floor);
    }
  } finally {
    await Promise.all([gateway.stop(), stage.close()]);
  }
}
