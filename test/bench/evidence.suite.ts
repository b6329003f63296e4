// Full text and prompt rebuilding, beside the plain way: fetch the same files, parse them, and lay out their text.
import { readFileSync } from 'node:fs';
import { AGENTS, CONVERSATIONS, STEPS } from '../../demo/sample-oap/conversations/names.js';
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { overHttp } from '../../demo/sample-oap/node.js';
import { launchChromium } from '../support/launch.js';
import { listen } from '../support/serve-sample-oap.js';
import { ratioRow } from './measure.js';

const PAGE = `<!doctype html><script type="module" src="/dist/browser/evidence-panel.js"></script>
<evidence-panel endpoint="/oap" service="${AGENTS['claude-code']}" conversation="${CONVERSATIONS.bigResult}"></evidence-panel>
<script>
  const panel = document.querySelector('evidence-panel');
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  async function measure(work) {
    let [lastMs, stallMs] = [performance.now(), 0];
    const startMs = lastMs;
    const ticker = setInterval(() => {
      stallMs = Math.max(stallMs, performance.now() - lastMs);
      lastMs = performance.now();
    }, 4);
    await work();
    await new Promise(requestAnimationFrame).then(() => pause(0));
    const totalMs = performance.now() - startMs;
    await pause(50);
    clearInterval(ticker);
    return { totalMs, stallMs };
  }

  async function ours(inputs, label) {
    Object.assign(panel, inputs);
    const button = () => [...panel.shadowRoot.querySelectorAll('button')].find((b) => b.textContent.trim() === label);
    while (!button()) await pause(10);
    return measure(async () => {
      button().click();
      while (!panel.shadowRoot.querySelector('.verified')) await pause(4);
    });
  }

  const plain = (urls) => measure(async () => {
    const text = document.body.appendChild(document.createElement('pre'));
    text.style.whiteSpace = 'pre-wrap';
    for (const url of urls) {
      const records = (await (await fetch(url)).text()).trim().split('\\n').map((line) => JSON.parse(line));
      const parts = records.flatMap(({ parts = [] }) => parts).map((part) => part.text ?? part.data);
      text.append(parts.filter((part) => typeof part === 'string').join(''));
    }
  });
</script>`;

const CASES = [
  ['Full text of a 5 MB result', { step: STEPS.bigResult.result, position: 2 }, 'Full text'],
  ['A 5 MB prompt, rebuilt and checked', { step: STEPS.bigResult.prompt, tab: 'prompt' }, 'Download'],
];

export default async function* ({ runs, seed }) {
  const oap = createSampleOap({ contextPath: '/oap', seed });
  const backend = overHttp(oap);
  const server = await listen((request, env) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith('/oap/')) return backend(request, env);
    const [body, type] = pathname.startsWith('/dist/')
      ? [readFileSync(`.${pathname}`), 'text/javascript']
      : [PAGE, 'text/html'];
    return new Response(body, { headers: { 'content-type': type } });
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const inFreshPage = async (name, ...values) => {
      await page.goto(server.url);
      await page.waitForSelector('evidence-panel:state(ready)');
      return page.evaluate(`${name}(...${JSON.stringify(values)})`);
    };
    for (const [name, inputs, label] of CASES) {
      const [ours, plain] = [[], []];
      for (let run = 0; run < runs; run++) {
        const earlier = oap.requests.length;
        ours.push(await inFreshPage('ours', inputs, label));
        const urls = oap.requests.slice(earlier).flatMap(({ route, url }) => (route === 'files' ? [url.href] : []));
        plain.push(await inFreshPage('plain', urls));
      }
      for (const [what, key] of [
        ['time', 'totalMs'],
        ['longest stall', 'stallMs'],
      ]) {
        const figures = (results) => results.map((result) => result[key]);
        yield ratioRow(`${name}: ${what} ÷ the same files, unchecked, in a pre`, figures(ours), figures(plain));
      }
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
