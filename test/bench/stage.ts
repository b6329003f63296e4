// A browser and a server for the suites that time metric widgets.
import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { launchChromium } from '../support/launch.js';
import { htmlPage } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';

export const script = (file: string) => `<script type="module" src="/${file}.js"></script>`;

/** The main thread's own time in tasks, which other work on the machine does not add to. */
export async function cpuMs(page): Promise<number> {
  const { metrics } = await page.cdp.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
}

/** Opening a window keeps the browser's other processes busy for a while, and they would take the page's cores. */
export async function waitForCalm(browser) {
  const session = await browser.target().createCDPSession();
  const busyMs = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  for (let tries = 0; tries < 20; tries++) {
    const beforeMs = await busyMs();
    await setTimeout(100);
    if ((await busyMs()) - beforeMs < 25) break;
  }
  await session.detach();
}

/**
 * Serves the built files at the root, `files` by path, and each of `backends` under its name. GraphQL replies are
 * kept, so that the sample backend's own time is in no figure. `bodies` lists the queries since the last tab opened.
 */
export async function startStage(backends, { viewport = { width: 1400, height: 900 }, args = [] } = {}) {
  const [files, replies, bodies] = [new Map(), new Map(), []];
  const reply = (body, type) => new Response(body, { headers: { 'content-type': type } });
  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const type = { js: 'text/javascript', json: 'application/json' }[pathname.split('.').at(-1)] ?? 'text/html';
    if (files.has(pathname)) return reply(files.get(pathname), type);
    if (pathname.endsWith('.js')) return reply(await readFile(`dist/browser${pathname}`), type);
    const backend = backends[pathname.split('/')[1]];
    if (request.method !== 'POST') return backend.fetch(request);
    const body = await request.clone().text();
    const key = pathname + body;
    bodies.push(body);
    if (!replies.has(key)) replies.set(key, await (await backend.fetch(request)).text());
    return reply(replies.get(key), 'application/json');
  });
  // Logging the network costs the page time, and keeps every reply in its memory.
  const browser = await launchChromium({ defaultViewport: viewport, networkEnabled: false, args });
  return {
    url: server.url,
    files,
    bodies,
    /** Runs `work` on a page with this markup, in a process of its own with nothing cached. */
    async inNewTab(markup: string, work) {
      const context = await browser.createBrowserContext();
      try {
        const page = await context.newPage();
        page.cdp = await page.createCDPSession();
        await page.cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
        files.set('/', htmlPage(markup));
        bodies.length = 0;
        await page.goto(server.url);
        return await work(page);
      } finally {
        await context.close();
      }
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Page code for a promise that `count` widgets have become ready. Page code is text, since tsx adds helpers. */
export const whenReady = (count = 1) => `new Promise((resolve, reject) => {
  let left = ${count};
  addEventListener('oap-status', ({ detail: { status, error } }) => {
    if (status === 'ready' && --left === 0) resolve();
    if (status === 'error' || status === 'empty') reject(new Error(error?.message ?? status));
  });
})`;
