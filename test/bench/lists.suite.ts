// The lists at their largest, and the dashboard, beside a floor that fetches and parses the same replies.
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { mcpEvents, tokenEvents } from '../support/sample-oap.js';
import { besideFloor } from './beside-floor.js';
import { median } from './measure.js';
import { startStage } from './stage.js';

const CASES = [
  ['Dashboard', 'agent-dashboard', { endpoint: '/sample', service: 'Claude Code' }],
  ['1,000 runtimes', 'agent-list', { endpoint: '/large', of: 'runtimes' }],
  ['1,000 MCP tools', 'mcp-tool-list', { endpoint: '/large' }],
  ['10,000 conversations', 'conversation-list', { endpoint: '/large' }],
];

const SCROLL_STEPS_MS = `(async () => {
  const list = document.body.lastChild;
  const grid = list.shadowRoot.querySelector('[role=grid]');
  const stepsMs = [];
  for (let step = 1; step <= 100; step++) {
    const startMs = performance.now();
    grid.scrollTop = step * 200;
    grid.dispatchEvent(new Event('scroll'));
    await list.updateComplete;
    grid.offsetHeight;
    stepsMs.push(performance.now() - startMs);
  }
  return stepsMs.sort((a, b) => a - b);
})()`;

export function largeOap(now: number) {
  const events = Array.from({ length: 5000 }, (_, n) => {
    const where = { atMs: now - 60_000 - n * 15_000, service: 'Agent', instance: `runtime-${n % 1000}` };
    return [
      ...mcpEvents({ ...where, tool: `server/tool-${n % 1000}` }, { outcome: n % 7 ? 'returned' : 'failed' }),
      ...tokenEvents(where, { input: n, output: 20, cacheRead: 9000, cacheCreation: 300 }),
    ];
  }).flat();
  const counts = { round: 1, talks: 2, steps: 9, streams: 1, segments: 1, unresolved: 0, changes: 2, linesAdded: 8 };
  const conversations = Array.from({ length: 10_000 }, (_, n) => ({
    service: 'Agent',
    instance: `runtime-${n % 50}`,
    row: { ...counts, conversation: `id-${n}`, title: `Task ${n}`, from: now - 8e7, to: now - 1 - n * 5000 },
  }));
  return createSampleOap({ now, events, conversations, contextPath: '/large' });
}

export default async function* ({ runs }) {
  const now = Date.now();
  const stage = await startStage({ large: largeOap(now), sample: createSampleOap({ now, contextPath: '/sample' }) });
  try {
    for (const each of CASES) {
      const [name, tag] = each;
      const scrollsMs = [];
      const scroll = async (page) => scrollsMs.push((await page.evaluate(SCROLL_STEPS_MS))[94]);
      yield* besideFloor(stage, runs, each, tag === 'conversation-list' ? scroll : undefined);
      if (scrollsMs.length > 0) {
        yield { measure: `${name}: a scroll step, p95`, value: median(scrollsMs), atMost: 16, unit: ' ms' };
      }
    }
  } finally {
    await stage.close();
  }
}
