// The lists at their largest, and the dashboard, beside a floor that fetches and parses the same replies.
import { readFile } from 'node:fs/promises';
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { launchChromium } from '../support/launch.js';
import { mcpEvents, tokenEvents } from '../support/sample-oap.js';
import { listen } from '../support/serve-sample-oap.js';
import { median, ratioRow } from './measure.js';

const CASES = [
  ['Dashboard', 'agent-dashboard', { endpoint: '/sample', service: 'Claude Code' }],
  ['1,000 runtimes', 'agent-list', { endpoint: '/large', of: 'runtimes' }],
  ['1,000 MCP tools', 'mcp-tool-list', { endpoint: '/large' }],
  ['10,000 conversations', 'conversation-list', { endpoint: '/large' }],
];

// Page code is text, since tsx adds helpers to functions that the page lacks.
const TIMED = `async (work) => {
  let [stallMs, tickMs] = [0, performance.now()];
  const startMs = tickMs;
  const timer = setInterval(() => ([stallMs, tickMs] = [Math.max(stallMs, performance.now() - tickMs), performance.now()]), 4);
  await work();
  const ms = performance.now() - startMs;
  await new Promise((resolve) => setTimeout(resolve, 10));
  clearInterval(timer);
  return { ms, stallMs };
}`;
const show = (tag, inputs) => `(${TIMED})(() => new Promise((resolve, reject) => {
  const widget = Object.assign(document.createElement('${tag}'), ${JSON.stringify(inputs)});
  widget.addEventListener('oap-status', ({ detail: { status } }) =>
    status === 'ready' ? resolve() : status !== 'loading' && reject(new Error(status)));
  document.body.append(widget);
}))`;
const replay = (endpoint, bodies) => `(${TIMED})(async () => {
  const bodies = ${JSON.stringify(bodies)};
  const ask = async () => (await fetch('${endpoint}/graphql', { method: 'POST', body: bodies.shift() })).json();
  await ask();
  await Promise.all([1, 2, 3, 4].map(async () => { while (bodies.length > 0) await ask(); }));
})`;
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

function largeOap(now: number) {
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
  const backends = { large: largeOap(now), sample: createSampleOap({ now, contextPath: '/sample' }) };
  // Replies are kept, so that the sample backend's own time is in neither side.
  const replies = new Map();
  let bodies = [];
  const server = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    const reply = (body, type) => new Response(body, { headers: { 'content-type': type } });
    if (pathname.endsWith('.js')) return reply(await readFile(`dist/browser${pathname}`), 'text/javascript');
    if (request.method !== 'POST')
      return reply('<!doctype html><script type="module" src="/all.js"></script>', 'text/html');
    const body = await request.clone().text();
    const key = pathname + body;
    bodies.push(body);
    if (!replies.has(key)) replies.set(key, await (await backends[pathname.split('/')[1]].fetch(request)).text());
    return reply(replies.get(key), 'application/json');
  });
  const browser = await launchChromium({ defaultViewport: { width: 1400, height: 900 } });
  try {
    for (const [name, tag, inputs] of CASES) {
      const [ours, floor, scrollsMs] = [[], [], []];
      for (let run = 0; run <= runs; run++) {
        const page = await browser.newPage();
        await page.goto(server.url);
        bodies = [];
        ours.push(await page.evaluate(show(tag, inputs)));
        floor.push(await page.evaluate(replay(inputs.endpoint, bodies)));
        if (tag === 'conversation-list') scrollsMs.push((await page.evaluate(SCROLL_STEPS_MS))[94]);
        await page.close();
      }
      const sides = (figure) => [ours, floor].map((side) => side.slice(1).map((each) => each[figure]));
      yield ratioRow(`${name}: drawn ÷ floor`, ...sides('ms'));
      yield ratioRow(`${name}: longest stall ÷ floor's`, ...sides('stallMs'));
      if (scrollsMs.length > 0) {
        yield { measure: `${name}: a scroll step, p95`, value: median(scrollsMs), atMost: 16, unit: ' ms' };
      }
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
