// One widget, from being added to drawn, beside a floor that fetches and parses the same replies and draws nothing.
import { ratioRow } from './measure.js';
import { script, waitForCalm, whenReady } from './stage.js';

/** A stall is the longest gap between the ticks of a 4 ms timer. */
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
const show = (tag, inputs) => `(${TIMED})(() => {
  const ready = ${whenReady()};
  document.body.append(Object.assign(document.createElement('${tag}'), ${JSON.stringify(inputs)}));
  return ready;
})`;
const replay = (endpoint, bodies) => `(${TIMED})(async () => {
  const bodies = ${JSON.stringify(bodies)};
  const ask = async () => (await fetch('${endpoint}/graphql', { method: 'POST', body: bodies.shift() })).json();
  await ask();
  await Promise.all([1, 2, 3, 4].map(async () => { while (bodies.length > 0) await ask(); }));
})`;

/** Each run is the first use of the widget on a new page. `afterwards` gets each such page. */
export async function* besideFloor(stage, runs, [name, tag, inputs], afterwards?) {
  const [ours, floor] = [[], []];
  // The first run only fills the server's store of replies.
  for (let run = 0; run <= runs; run++) {
    await stage.inNewTab(script('all'), async (page) => {
      await waitForCalm(page.browser());
      ours.push(await page.evaluate(show(tag, inputs)));
      floor.push(await page.evaluate(replay(inputs.endpoint, stage.bodies)));
      await afterwards?.(page);
    });
  }
  const sides = (figure) => [ours, floor].map((side) => side.slice(1).map((each) => each[figure]));
  yield ratioRow(`${name}: drawn ÷ floor`, ...sides('ms'));
  yield ratioRow(`${name}: longest stall ÷ floor's`, ...sides('stallMs'));
}
