// A picture over HTTP, once the gateway has its data. Each has a heading of its own, so that no PNG is reused.
import { awkwardEvents } from '../support/awkward-metrics.js';
import { startSampleOap } from '../support/serve-sample-oap.js';
import { elapsedMs, median } from './measure.js';
import { startGatewayCommand } from './processes.js';

const CASES = {
  'Tokens over 7 days': 'widget=agent-tokens-chart&service=*&from=now-7d&compare',
  '17 models, in Japanese': 'widget=agent-tokens-chart&service=Fleet&from=now-4d&by=model&lang=ja',
  'Cost by runtime': 'widget=agent-metric-chart&service=*&from=now-7d&metric=cost&by=runtime',
  Gauge: 'widget=cache-share-gauge&service=*&from=now-7d',
  Stat: 'widget=agent-stat&service=*&from=now-7d&compare',
  Runtimes: 'widget=agent-list&of=runtimes&service=*&from=now-7d',
  'Tokens at 1200 × 500': 'widget=agent-tokens-chart&service=*&from=now-7d&width=1200&height=500',
  'Tokens at the largest size': 'widget=agent-tokens-chart&service=*&from=now-7d&width=1600&height=1200',
};
const TARGETS_MS = { svg: 10, png: 100 };
const WARM_UP_RUNS = 3;
const AT_ONCE = 20;

export default async function* ({ runs }) {
  const oap = await startSampleOap();
  oap.oap.addEvents(awkwardEvents(Date.now(), 'Fleet'));
  const gateway = await startGatewayCommand(oap.url);
  let count = 0;
  const get = async (path) => {
    const reply = await fetch(gateway.url + path);
    if (!reply.ok || reply.headers.has('Oap-Picture-Error')) throw new Error(`${path} failed`);
    await reply.arrayBuffer();
  };
  const picture = (format, query) => get(`/image.${format}?${query}&heading=${count++}`);
  const timesOf = async (work, length) => {
    const times = [];
    while (times.length < length) times.push(await elapsedMs(work));
    return times;
  };
  try {
    const idleMs = median(await timesOf(() => get('/healthz'), 50));
    const from = `/healthz takes ${idleMs.toFixed(1)} ms`;
    for (const [name, query] of Object.entries(CASES)) {
      for (const [format, atMost] of Object.entries(TARGETS_MS)) {
        const times = await timesOf(() => picture(format, query), WARM_UP_RUNS + runs);
        yield { measure: `${name}, ${format}`, value: median(times.slice(WARM_UP_RUNS)), atMost, unit: ' ms', from };
      }
    }

    let isDrawing = true;
    const [query] = Object.values(CASES);
    const drawing = Promise.all(Array.from({ length: AT_ONCE }, () => picture('png', query))).finally(
      () => (isDrawing = false),
    );
    const waits = [];
    while (isDrawing) waits.push(await elapsedMs(() => get('/healthz')));
    await drawing;
    yield { measure: `/healthz while ${AT_ONCE} PNGs are drawn: median`, value: median(waits), unit: ' ms', from };
    yield {
      measure: `/healthz while ${AT_ONCE} PNGs are drawn: longest`,
      value: Math.max(...waits),
      unit: ' ms',
      from,
    };
  } finally {
    await Promise.all([gateway.stop(), oap.close()]);
  }
}
