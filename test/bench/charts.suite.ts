// Eleven token charts beside bare ECharts, and each metric widget beside the floor. The lists have their own suite.
import { build } from 'esbuild';
import { SENDERS } from '../../demo/sample-oap/conversations/index.js';
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { COMPILE_HINT } from '../../scripts/build-browser.js';
import { mcpEvents, tokenEvents } from '../support/sample-oap.js';
import { besideFloor } from './beside-floor.js';
import { median, ratioRow } from './measure.js';
import { cpuMs, script, startStage, whenReady } from './stage.js';

const CHARTS = 11;
const SAMPLE = { endpoint: '/sample', service: 'Claude Code' };
const LARGE = { endpoint: '/large', from: 'now-4h' };
const CHART_ACTIONS = {
  hover: ['hover'],
  'hide a series': ['hideSeries'],
  reload: ['reload'],
  'save as CSV': ['saveCsv'],
  'show as a table': ['showTable'],
};
const CASES = [
  ['Tokens chart, 24 hours', 'agent-tokens-chart', SAMPLE],
  ['Tokens chart, 30 models × 240 minutes', 'agent-tokens-chart', { ...LARGE, by: 'model' }, CHART_ACTIONS],
  ['Gauge, 240 minutes, compared', 'cache-share-gauge', { ...LARGE, compare: true }],
  ['Cost chart, 7 days', 'agent-metric-chart', { ...SAMPLE, metric: 'cost', from: 'now-7d' }],
  ['MCP outcomes, 240 minutes', 'mcp-tool-chart', { ...LARGE, tool: 'docs/search', metric: 'outcomes' }],
];
const AFTER_PAINT =
  'new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve, 30))))';

/** All eleven are on screen, on both sides at the same size. */
const grid = (cell) =>
  `<h1>Agents</h1><div style="display:grid;gap:8px;grid-template-columns:repeat(4,1fr)">${Array.from({ length: CHARTS }, (_, index) => cell(index)).join('')}</div>`;
const EMPTY_PAGE = grid(() => '<div class="box" style="height:280px"></div>');

/** No two ask the same question, so none gains from another's answer. */
export function tokenCharts(from: string): string {
  const runtimes = ['', SENDERS.laptop, SENDERS.otherLaptop, SENDERS.devbox];
  const chart = (index) =>
    `<agent-tokens-chart by="${['type', 'source', 'model'][index % 3]}" instance="${runtimes[Math.floor(index / 3)]}"></agent-tokens-chart>`;
  return `${script('all')}<script>window.drawn = ${whenReady(CHARTS)}</script>
    <oap-scope endpoint="/sample" service="Claude Code" from="${from}">${grid(chart)}</oap-scope>`;
}

function largeOap(now: number) {
  const events = Array.from({ length: 480 * 30 }, (_, n) => {
    const where = { atMs: now - 60_000 * (1 + (n % 480)), service: 'Agent' };
    const model = `model-${Math.floor(n / 480)}`;
    return [
      ...tokenEvents({ ...where, model }, { input: (n * 7919) % 5000, cacheRead: (n * 104_729) % 90_000 }),
      ...(n < 1500 ? mcpEvents({ ...where, tool: 'docs/search' }, { outcome: n % 7 ? 'returned' : 'failed' }) : []),
    ];
  }).flat();
  return createSampleOap({ now, events, contextPath: '/large' });
}

/** Main-thread time from navigation to the paint after the last chart, less that of the page with empty boxes. */
async function besideEcharts(stage, runs, from) {
  const drawnMs = (markup, afterwards?) =>
    stage.inNewTab(markup, async (page) => {
      await page.evaluate(`Promise.resolve(window.drawn).then(() => ${AFTER_PAINT})`);
      const ms = await cpuMs(page);
      await afterwards?.(page);
      return ms;
    });
  const keepData = async (page) =>
    stage.files.set(
      '/charts.json',
      await page.$$eval('agent-tokens-chart', (all) => JSON.stringify(all.map(({ data }) => data))),
    );
  const [empty, ours, theirs] = [[], [], []];
  for (let run = 0; run < runs; run++) {
    empty.push(await drawnMs(EMPTY_PAGE));
    ours.push(await drawnMs(tokenCharts(from), keepData));
    theirs.push(await drawnMs(script('echarts') + EMPTY_PAGE));
  }
  const net = (timesMs) => timesMs.map((ms) => ms - median(empty));
  return ratioRow(`Eleven token charts from ${from}: main-thread time ÷ bare ECharts`, net(ours), net(theirs), 0.5);
}

export default async function* ({ runs, seed }) {
  const now = Date.now();
  const backends = { sample: createSampleOap({ now, seed, contextPath: '/sample' }), large: largeOap(now) };
  const stage = await startStage(backends, { viewport: { width: 1600, height: 1000 } });
  try {
    const entryPoints = ['test/bench/echarts-page.ts'];
    const { outputFiles } = await build({
      entryPoints,
      banner: { js: COMPILE_HINT },
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    });
    stage.files.set('/echarts.js', outputFiles[0].contents);
    for (const from of ['now-24h', 'now-14d']) yield await besideEcharts(stage, runs, from);
    for (const each of CASES) yield* besideFloor(stage, runs, each);
  } finally {
    await stage.close();
  }
}
