// A whole team on one link: real pages, through the gateway, against a sample backend that builds at OAP's pace.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { storedFromDocument } from '../../demo/sample-oap/conversations/index.js';
import { OAP_BUILD_MS_PER_MB } from '../../demo/sample-oap/index.js';
import { loadChart } from '../../src/metrics/load-chart.js';
import { metricOf } from '../../src/metrics/catalog.js';
import { nextLoadMs } from '../../src/async/load-schedule.js';
import { OapClient } from '../../src/oap/client.js';
import { addClock } from '../support/clock.js';
import { launchChromium } from '../support/launch.js';
import { htmlPage } from '../support/pages.js';
import { listen, startSampleOap } from '../support/serve-sample-oap.js';
import { generatedDocument } from './documents.js';
import { ratioRow } from './measure.js';
import { startGatewayCommand } from './processes.js';

const SENDER = { service: 'Bench', instance: 'bench' };
const VIEWS = ['conversation-timeline', 'conversation-transcript', 'evidence-panel'];

/** `times` resolves to when the first steps and the whole were painted, from navigation. */
const pageFor = (gatewayUrl: string, conversation: string) =>
  htmlPage(`<script type="module" src="${gatewayUrl}/widgets/all.js"></script>
    <oap-scope endpoint="${gatewayUrl}/oap" service="Bench" instance="bench" conversation="${conversation}">
      ${VIEWS.map((tag) => `<${tag}></${tag}>`).join('')}
    </oap-scope>
    <script type="module">
      import { painted } from '/clock.js';
      const views = [...document.querySelector('oap-scope').children];
      window.times = Promise.all([
        painted(() => views[0].shadowRoot?.querySelector('canvas')?.style.height || views[0].status === 'error'),
        painted(() => views.every(({ status }) => status === 'ready' || status === 'error')),
      ]).then(([firstMs, wholeMs]) => ({ firstMs, wholeMs, status: views[0].status }));
    </script>`);

async function* refreshRow(oap, gatewayUrl: string) {
  const viewers = Array.from({ length: 50 }, () => new OapClient(`${gatewayUrl}/oap`, fetch));
  const query = { metric: metricOf('tokens', 'type'), service: 'Claude Code' };
  const load = (client) =>
    loadChart(client, query, { signal: AbortSignal.timeout(9000), notBeforeMs: performance.now() });
  await Promise.all(viewers.map(load));
  await setTimeout(6000);
  oap.requests.length = 0;
  const nowMs = Date.now();
  const refresh = (client) =>
    setTimeout(nextLoadMs({ refreshMs: 5000, failures: 0, jitter: Math.random() }, nowMs) - nowMs).then(() =>
      load(client),
    );
  await Promise.all(viewers.map(refresh));
  yield { measure: 'Requests to OAP when 50 viewers refresh one chart', value: oap.requests.length, atMost: 3 };
}

export default async function* ({ files, runs, seed }) {
  const bytes = readFileSync(files[0] ?? generatedDocument('huge', seed));
  const stored = storedFromDocument(bytes, SENDER);
  const { conversation } = stored.row;
  const buildMs = (OAP_BUILD_MS_PER_MB * bytes.length) / 1e6;
  const server = await startSampleOap({ buildMsPerMb: OAP_BUILD_MS_PER_MB });
  const { oap } = server;
  oap.putConversation(stored);
  const site = await listen(({ url }) =>
    url.endsWith('/clock.js')
      ? new Response(readFileSync('test/bench/clock.js'), { headers: { 'content-type': 'text/javascript' } })
      : new Response(pageFor(gateway.url, conversation), { headers: { 'content-type': 'text/html' } }),
  );
  const gateway = await startGatewayCommand(server.url, '--allow-origin', site.url);
  const browser = await launchChromium({ defaultViewport: { width: 1400, height: 900 }, networkEnabled: false });
  const builds = () => oap.requests.filter(({ route }) => route === 'view').length;
  const visit = async (page, expected = 'ready') => {
    await page.goto(site.url);
    const times = await page.evaluate('times');
    if (times.status !== expected) throw new Error(`The timeline's status is ${times.status}`);
    return times;
  };
  try {
    const url = `${gateway.url}/oap/ai-agent/conversations/${conversation}/v1/view?${new URLSearchParams(SENDER)}`;
    await Promise.all(Array.from({ length: 20 }, async () => (await fetch(url)).body.pipeTo(new WritableStream())));
    yield { measure: 'Builds for 20 readers of one link', value: builds(), atMost: 1 };

    const visits = { 'A later reader': [], 'A reload': [] };
    for (let run = 0; run < runs; run++) {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      for (const results of Object.values(visits)) results.push(await visit(page));
      await context.close();
    }
    for (const [who, results] of Object.entries(visits)) {
      const ratio = (what, key, atMost) =>
        ratioRow(
          `${who}, from navigation, ÷ OAP's build: ${what}`,
          results.map((times) => times[key]),
          [buildMs],
          atMost,
        );
      yield* [ratio('first steps', 'firstMs', 0.04), ratio('fully loaded', 'wholeMs', 0.15)];
    }
    yield { measure: 'Builds for all of the above', value: builds(), atMost: 1 };
    yield* refreshRow(oap, gateway.url);

    const page = await browser.newPage();
    await visit(page);
    oap.fault = { name: '503', route: 'view' };
    oap.requests.length = 0;
    const clock = await addClock(page);
    await page.evaluate(`document.querySelector('${VIEWS[0]}').reload()`);
    for (let wait = 0; wait < 6; wait++) await setTimeout(300).then(() => clock.skip(20_000));
    yield { measure: 'Builds that one viewer asks for when OAP times out', value: builds(), atMost: 1 };
  } finally {
    await Promise.all([browser.close(), gateway.stop(), site.close(), server.close()]);
  }
}
