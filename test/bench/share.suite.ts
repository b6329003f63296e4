// A share link against the same widget on /embed, from navigation to drawn, and its picture against /image.png.
import { CONVERSATIONS, SENDERS } from '../../demo/sample-oap/conversations/names.js';
import { tokenFor } from '../support/gateway.js';
import { startSampleOap } from '../support/serve-sample-oap.js';
import { elapsedMs, ratioRow } from './measure.js';
import { startGatewayCommand } from './processes.js';
import { startStage, waitForCalm, whenReady } from './stage.js';

const CHART = { widget: 'agent-tokens-chart', service: 'Claude Code', from: 'now-7d', compare: '', 'time-zone': 'utc' };
const TRANSCRIPT = { widget: 'conversation-transcript', service: 'Claude Code', conversation: CONVERSATIONS.showcase };
const CASES = {
  chart: CHART,
  'list of runtimes': { ...CHART, widget: 'agent-list', of: 'runtimes' },
  transcript: { ...TRANSCRIPT, 'conversation-instance': SENDERS.laptop },
  'excerpt of 20 MB': { ...TRANSCRIPT, conversation: CONVERSATIONS.large, since: 'now-2d' },
};

export default async function* ({ runs, seed }) {
  const [oap, stage] = await Promise.all([startSampleOap({ seed }), startStage({})]);
  const gateway = await startGatewayCommand(oap.url);
  const drawnMs = (url: string) =>
    stage.inNewTab('', async (page) => {
      await page.evaluateOnNewDocument(`window.done = ${whenReady()}.then(() => performance.now())`);
      await waitForCalm(page.browser());
      await page.goto(url);
      return page.evaluate('done');
    });
  const fetchedMs = (url: string) => elapsedMs(async () => (await fetch(url)).arrayBuffer());

  /** The first turn is not counted: it fills the gateway's caches, for both alike. */
  async function compare(name: string, file: string, inputs, timeMs) {
    const urls = [`/share/${tokenFor(inputs)}/${file}`, `/${file}?${new URLSearchParams(inputs)}`];
    const times = [[], []];
    for (let run = 0; run <= runs; run++) {
      for (const [index, url] of urls.entries()) times[index].push(await timeMs(gateway.url + url));
    }
    return ratioRow(`${name}: share link ÷ /${file}`, times[0].slice(1), times[1].slice(1));
  }

  try {
    for (const [name, inputs] of Object.entries(CASES)) yield await compare(name, 'embed', inputs, drawnMs);
    yield await compare('chart', 'image.png', CHART, fetchedMs);
  } finally {
    await Promise.all([gateway.stop(), stage.close(), oap.close()]);
  }
}
