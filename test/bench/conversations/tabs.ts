import { readFileSync } from 'node:fs';
import { cpuMs, startStage, waitForCalm } from '../stage.js';

const PAGE = `<style>
  body { margin: 0; font: 16px/24px sans-serif }
  oap-scope { display: grid; grid: 400px 468px / 3fr 2fr; gap: 8px; --oap-height: 100% }
  conversation-timeline { grid-column: span 2 }
</style>A host page<oap-scope></oap-scope>`;

/** `call` runs an action of `reader.js`, and adds the main thread's CPU time to its result. */
async function tabOf(page) {
  await page.evaluate(`import('/conversations/reader.js').then((module) => void (window.reader = module))`);
  await waitForCalm(page.browser());
  return {
    async call(action: string, ...values: unknown[]) {
      const beforeMs = await cpuMs(page);
      const result = await page.evaluate(`reader.${action}(...${JSON.stringify(values)})`);
      return { ...result, cpuMs: (await cpuMs(page)) - beforeMs };
    },
    /** The whole page's scripts, objects and array buffers, after garbage collection. */
    async memoryMb() {
      for (let pass = 0; pass < 2; pass++) await page.cdp.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await page.cdp.send('Runtime.getHeapUsage');
      return (usedSize + backingStorageSize) / 1e6;
    },
  };
}

/** Each tab is a new process, in which no code has been compiled or has run before. */
export async function startTabs() {
  const stage = await startStage({});
  for (const name of ['clock.js', 'conversations/reader.js'])
    stage.files.set(`/${name}`, readFileSync(new URL(`../${name}`, import.meta.url)));
  return {
    origin: await stage.inNewTab('', (page) => new URL(page.url()).origin),
    inNewTab: (work) => stage.inNewTab(PAGE, async (page) => work(await tabOf(page))),
    close: stage.close,
  };
}
