import { readFile } from 'node:fs/promises';
import { launchChromium } from '../../support/launch.js';
import { listen } from '../../support/serve-sample-oap.js';

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><style>
  body { margin: 0; font-family: sans-serif }
  oap-scope { display: grid; grid: 400px 492px / 3fr 2fr; gap: 8px; --oap-height: 100% }
  conversation-timeline { grid-column: span 2 }
</style><oap-scope></oap-scope>`;

/** One visit to the host page. `call` runs an action of `reader.js`, and adds the main thread's CPU time to its result. */
async function visit(page, url: string) {
  await page.goto(url);
  await page.evaluate(`import('/test/bench/conversations/reader.js').then((module) => void (window.reader = module))`);
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  return {
    session,
    async call(action: string, ...values: unknown[]) {
      const beforeMs = await cpuMs();
      const result = await page.evaluate(`reader.${action}(...${JSON.stringify(values)})`);
      return { ...result, cpuMs: (await cpuMs()) - beforeMs };
    },
    /** The whole page's scripts, objects and array buffers, after garbage collection. */
    async memoryMb() {
      for (let pass = 0; pass < 2; pass++) await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + backingStorageSize) / 1e6;
    },
  };
}

export async function startTabs() {
  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const [body, type] = pathname.endsWith('.js')
      ? [await readFile(`.${pathname}`), 'text/javascript']
      : [PAGE, 'text/html'];
    return new Response(body, { headers: { 'content-type': type, 'cache-control': 'no-store' } });
  });
  // Network logging would copy every download to the driver, and add stalls of its own.
  const browser = await launchChromium({ defaultViewport: { width: 1400, height: 900 }, networkEnabled: false });
  return {
    origin: new URL(server.url).origin,
    /** Each tab is a new process, in which no code has been compiled or has run before. */
    async inNewTab(work) {
      const page = await browser.newPage();
      try {
        return await work(await visit(page, server.url));
      } finally {
        await page.close();
      }
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
