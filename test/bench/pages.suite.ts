// What widgets cost a page that stays open: drawing off screen, time while idle, and memory.
import { setTimeout } from 'node:timers/promises';
import { CONVERSATIONS } from '../../demo/sample-oap/conversations/index.js';
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { cpuMs, script, startStage, whenReady } from './stage.js';

const FAMILIES = {
  metric: ['agent-tokens-chart', 'cache-share-gauge', 'agent-metric-chart', 'agent-list', 'mcp-tool-list'],
  conversation: [
    'conversation-timeline',
    'conversation-transcript',
    'evidence-panel',
    'conversation-insights',
    'conversation-list',
  ],
};
const IDLE_MS = 3000;
/** For the last frames and short timers to end. */
const QUIET_MS = 500;

const COUNT_PAINTS = `<script>
  window.painted = new Set();
  for (const name of ['fill', 'stroke', 'fillRect', 'fillText', 'drawImage']) {
    const paint = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...given) {
      painted.add(this.canvas);
      return paint.apply(this, given);
    };
  }
</script>`;

const scope = (tags, conversation = CONVERSATIONS.showcase) =>
  `<oap-scope endpoint="/sample" service="Claude Code" conversation="${conversation}" style="display:grid;grid-template-columns:repeat(3,1fr)">${tags.map((tag) => `<${tag}></${tag}>`).join('')}</oap-scope>`;
const add = (tags, conversation?) => `{
  const ready = ${whenReady(tags.length)};
  document.body.insertAdjacentHTML('beforeend', '${scope(tags, conversation)}');
  ready;
}`;

/** Does `action` to the scope, and waits for all its widgets to be ready again, `times` over. */
const repeat = (times, action) => `(async () => {
  const scope = document.querySelector('oap-scope');
  const widgets = [...scope.children];
  for (let turn = 0; turn < ${times}; turn++) {
    ${action};
    do await new Promise((resolve) => setTimeout(resolve, 2));
    while (widgets.some(({ status, error }) => { if (error) throw new Error(error.message); return status !== 'ready'; }));
  }
})()`;
/** A refresh loads as `reload()` does, which also downloads an unchanged conversation again and needs no waiting. */
const RELOAD = 'for (const widget of widgets) widget.reload()';
const REATTACH = 'scope.remove(); await new Promise((resolve) => setTimeout(resolve)); document.body.append(scope)';

/** After garbage collection: scripts' objects, array buffers, and the browser's own objects such as DOM nodes. */
async function memoryMb(page): Promise<number> {
  await setTimeout(QUIET_MS);
  for (let pass = 0; pass < 3; pass++) await page.cdp.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await page.cdp.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize + embedderHeapUsedSize) / 1e6;
}

async function fiftyWidgets(page) {
  const tags = Array.from({ length: 5 }, () => Object.values(FAMILIES).flat()).flat();
  await page.evaluate(add(tags));
  await setTimeout(QUIET_MS);
  const [painted, offScreen] = await page.evaluate(`{
    const widgets = [...painted].map((canvas) => canvas.getRootNode().host).filter(Boolean);
    [widgets.length, widgets.filter((widget) => widget.getBoundingClientRect().top > innerHeight + 200).length];
  }`);
  if (painted === 0) throw new Error('No painting was seen.');
  const beforeMs = await cpuMs(page);
  await setTimeout(IDLE_MS);
  const busy = (100 * ((await cpuMs(page)) - beforeMs)) / IDLE_MS;
  return [
    { measure: '50 widgets: canvases painted off screen', value: offScreen, atMost: 0, from: `${painted} painted` },
    { measure: '50 widgets, idle: main thread busy', value: busy, atMost: 0.1, unit: '%' },
  ];
}

/** Growth is counted after a tenth as many turns, by which the browser has compiled the code. */
async function growth(page, family, what, times, action) {
  await page.evaluate(repeat(times / 10, action));
  const beforeMb = await memoryMb(page);
  await page.evaluate(repeat(times, action));
  const afterMb = await memoryMb(page);
  const from = `${beforeMb.toFixed(1)} to ${afterMb.toFixed(1)} MB`;
  return {
    measure: `Five ${family} widgets: memory added by ${times} ${what}`,
    value: afterMb - beforeMb,
    atMost: 1,
    unit: ' MB',
    from,
  };
}

/** A first small showing loads the code, which stays. */
async function leftBehind(page) {
  const tags = Object.values(FAMILIES).flat();
  const REMOVE = `document.querySelector('oap-scope').remove()`;
  await page.evaluate(add(tags));
  await page.evaluate(REMOVE);
  const beforeMb = await memoryMb(page);
  await page.evaluate(add(tags, CONVERSATIONS.large));
  const shownMb = (await memoryMb(page)) - beforeMb;
  await page.evaluate(REMOVE);
  const measure = 'Ten widgets on a 20 MB conversation: memory left after removal';
  return {
    measure,
    value: (await memoryMb(page)) - beforeMb,
    atMost: 1,
    unit: ' MB',
    from: `${shownMb.toFixed(1)} MB while shown`,
  };
}

/** These figures are counts and sizes, which hardly vary, so each is taken once. */
export default async function* ({ seed }) {
  const sample = createSampleOap({ now: Date.now(), seed, contextPath: '/sample' });
  // Optimized code keeps arriving for hundreds of turns, and would read as a leak.
  const stage = await startStage({ sample }, { args: ['--js-flags=--no-turbofan --no-maglev'] });
  try {
    yield* await stage.inNewTab(COUNT_PAINTS + script('all'), fiftyWidgets);
    yield await stage.inNewTab(script('all'), leftBehind);
    for (const [family, tags] of Object.entries(FAMILIES)) {
      yield* await stage.inNewTab(script('all'), async (page) => {
        await page.evaluate(add(tags, CONVERSATIONS.incomplete));
        return [
          await growth(page, family, 'reloads', 500, RELOAD),
          await growth(page, family, 're-attachments', 200, REATTACH),
        ];
      });
    }
  } finally {
    await stage.close();
  }
}
