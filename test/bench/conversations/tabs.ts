import { buildSync } from 'esbuild';
import { htmlPage } from '../../support/pages.js';
import { cpuMs, script, startStage, waitForCalm } from '../stage.js';

export const VIEWS = ['conversation-timeline', 'conversation-transcript', 'evidence-panel'];

/** It is written into the page, so that it asks for no file beside ours. */
const [READER] = buildSync({
  entryPoints: ['test/bench/conversations/reader.js'],
  bundle: true,
  globalName: 'reader',
  write: false,
}).outputFiles;
const HOST_PAGE = `<style>
  body { margin: 0; font: 16px/24px sans-serif }
  oap-scope { display: grid; grid: 400px 468px / 3fr 2fr; gap: 8px; --oap-height: 100% }
  conversation-timeline { grid-column: span 2 }
</style>A host page<script>${READER.text}</script>`;

/** The README's snippet, with three views of a conversation. */
function snippet(entries: string[], inputs: Record<string, string>, steps: number): string {
  const attributes = Object.entries(inputs).map(([name, value]) => `${name}="${value.replaceAll('&', '&amp;')}"`);
  return `${entries.map(script).join('')}
    <oap-scope ${attributes.join(' ')}>${VIEWS.map((tag) => `<${tag}></${tag}>`).join('')}</oap-scope>
    <script>reader.watchLoading(${steps})</script>`;
}

/** `call` runs an action of `reader.js`, and adds the main thread's CPU time to its result. */
async function tabOf(page, stage) {
  await waitForCalm(page.browser());
  return {
    /** Goes to a page that shows a conversation, and gives the times of its loading. */
    async load(inputs, { steps }, entries = ['all']) {
      stage.files.set('/snippet', htmlPage(HOST_PAGE + snippet(entries, inputs, steps)));
      await page.goto(`${stage.url}/snippet`, { waitUntil: 'domcontentloaded' });
      return page.evaluate('reader.loaded()');
    },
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

/** Each tab is a new process, in which none of our code has been compiled or has run before. */
export async function startTabs() {
  const stage = await startStage({});
  return {
    origin: stage.url,
    inNewTab: (work) => stage.inNewTab(HOST_PAGE, async (page) => work(await tabOf(page, stage))),
    close: stage.close,
  };
}
