// What a reader does in the page. Each action waits for its result to be on screen, and throws if it is wrong.
import { frameGapsMs, painted, ready, timed, timedSince } from '../clock.js';

const FRAMES = 24;
const NOTCH_PX = 40;
let [scope, timeline, transcript, evidence] = [];
let loading;

const find = (widget, selector) => widget.shadowRoot?.querySelector(selector);

function check(what, actual, expected) {
  if (actual !== expected) throw new Error(`${what}: ${actual}, not ${expected}`);
}

export const floor = (url) =>
  timed(async () => {
    window.parsed = await (await fetch(url)).json();
  });

async function whenLoaded(startMs, steps) {
  scope = document.querySelector('oap-scope');
  const views = ([timeline, transcript, evidence] = [...scope.children]);
  const [firstMs, firstRowsMs] = await Promise.all([
    painted(() => find(timeline, 'canvas')?.style.height),
    painted(() => find(transcript, '[data-step]')),
    Promise.all(views.map(ready)).then(() => painted()),
  ]);
  for (const view of views) check(`Steps in ${view.localName}`, view.data.steps, steps);
  return { firstMs: firstMs - startMs, firstRowsMs: firstRowsMs - startMs };
}

/** The page calls this as it is parsed. Time runs from its first byte, so all of our scripts and start-up count. */
export function watchLoading(steps) {
  const [{ responseStart }] = performance.getEntriesByType('navigation');
  loading = timedSince(responseStart, (startMs) => whenLoaded(startMs, steps));
}

export const loaded = () => loading;

/** As when the reader picks another conversation: the code has run before. */
export const loadAnother = (src, { steps }) =>
  timed((startMs) => {
    scope.replaceChildren(...[...scope.children].map(({ localName }) => document.createElement(localName)));
    scope.src = src;
    return whenLoaded(startMs, steps);
  });

/** Until all three views show it. */
export const select = (id) =>
  timed(() => {
    const spoken = () => find(timeline, '[role=status]').textContent;
    const [spokenBefore, panelBefore] = [spoken(), find(evidence, '#panel').firstElementChild];
    scope.step = id;
    return painted(
      () =>
        spoken() !== spokenBefore &&
        find(transcript, '.selected')?.dataset.step === id &&
        find(evidence, '#panel').firstElementChild !== panelBefore,
    );
  });

/** Opens the selected input's talk. Context resets split a talk into several folds: all that are drawn are clicked. */
export async function openTalk() {
  const foldsOfTalk = (selector) => {
    const folds = [];
    let row = find(transcript, '.selected').closest('.row');
    for (; row && !row.querySelector('.talk'); row = row.nextElementSibling)
      folds.push(...row.querySelectorAll(selector));
    return folds;
  };
  await timed(() => painted());
  for (const open of foldsOfTalk('.fold[aria-expanded=true]')) open.click();
  await timed(() => painted());
  const folds = foldsOfTalk('.fold');
  return timed(() => {
    for (const fold of folds) fold.click();
    return painted(() => folds[0].closest('.row').nextElementSibling.querySelector('.step.work'));
  });
}

export async function scroll() {
  const scroller = find(transcript, '.scroller');
  const gapsMs = await frameGapsMs(FRAMES * 2, (frame) => scroller.scrollBy(0, frame < FRAMES * 1.5 ? 120 : -120));
  return { gapsMs };
}

/** Zooms in about a thousand times and out again, then pans at about 2, 30 and 1,000 times. */
export async function panAndZoom() {
  const canvas = find(timeline, 'canvas');
  const { left, width } = canvas.getBoundingClientRect();
  const turn = (wheel) => {
    const before = JSON.stringify(timeline.visibleRange);
    canvas.dispatchEvent(new WheelEvent('wheel', { clientX: left + width / 2, cancelable: true, ...wheel }));
    if (timeline.visibleRange) check('The timeline moved', JSON.stringify(timeline.visibleRange) !== before, true);
  };
  const zoom = (notches) => turn({ ctrlKey: true, deltaY: -notches * NOTCH_PX });
  find(timeline, '.scroller').dispatchEvent(new KeyboardEvent('keydown', { key: '0' }));
  const gapsMs = await frameGapsMs(FRAMES, (frame) => zoom(frame < FRAMES / 2 ? 1 : -1));
  for (const notches of [1, 6, 7]) {
    for (let notch = 0; notch < notches; notch++) zoom(1);
    gapsMs.push(...(await frameGapsMs(FRAMES, (frame) => turn({ deltaX: frame < FRAMES / 2 ? 15 : -15 }))));
  }
  return { gapsMs };
}

export const search = (text, hits) =>
  timed(async (startMs) => {
    const hasHit = () => /^[1-9]/.test(find(transcript, '.hits .count').textContent);
    const isDone = () => transcript.data.matches !== null && find(transcript, '.count[aria-busy=false]');
    scope.search = text;
    const [firstMs] = await Promise.all([hits > 0 ? painted(hasHit) : NaN, painted(isDone)]);
    check(`Hits for “${text}”`, transcript.data.matches, hits);
    scope.search = '';
    return { firstMs: firstMs - startMs };
  });

/** Puts the insights in place of the evidence, then goes to their two costliest views. */
export async function openInsights({ failedTools }) {
  scope.step = '';
  const insights = document.createElement('conversation-insights');
  const opening = await timed(() => {
    evidence.replaceWith(insights);
    return ready(insights).then(() => painted());
  });
  check('Failed tools', insights.data.failedTools, failedTools);
  if (!insights.data.usage) return opening;
  const byCall = await timed(() => {
    const firstRow = () => find(insights, '[role=grid]').textContent;
    const before = firstRow();
    Object.assign(find(insights, 'select'), { selectedIndex: 2 }).dispatchEvent(new Event('change'));
    return painted(() => firstRow() !== before);
  });
  const context = await timed(() => {
    insights.view = 'context';
    return painted(() => find(insights, 'canvas'));
  });
  return { ms: opening.ms, stallMs: Math.max(opening.stallMs, byCall.stallMs, context.stallMs) };
}
