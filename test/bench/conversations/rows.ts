import { median, ratioRow } from '../measure.js';

/** Targets, each with the figure of SkyWalking's own viewer, Horizon, on the same kind of document. */
const GOALS = {
  large: {
    first: [0.4, 2.6],
    loaded: [1.3, 2.6],
    stall: [0.3, 3.2],
    memory: [0.95, 1.13],
    select: [0.15, 2.3],
    open: [0.15, 2.9],
    search: [1],
  },
  huge: {
    first: [0.15, 2.3],
    loaded: [1, 2.3],
    stall: [0.1, 3.9],
    memory: [0.9, 1.12],
    select: [0.15, 7.8],
    open: [0.15, 7.7],
    search: [1],
  },
  small: { loaded: [6] },
  'one-talk': { first: [0.5], loaded: [2], stall: [0.4], select: [0.15, 38], open: [0.15, 75], search: [1] },
};
/** At 60 Hz, any longer gap is a dropped frame. */
const FRAME_MS = 17;

/** One figure of each run, such as `load.ms`. */
export const figures = (runs, path: string): number[] =>
  runs.map((run) => path.split('.').reduce((value, key) => value[key], run));

export function goalRow(measure: string, ours: number[], baseline: number[], [atMost, horizon] = [], unit?: string) {
  return { ...ratioRow(measure, ours, baseline, atMost, unit), horizon };
}

export function* loadingRows(name: string, runs, goals = GOALS[name] ?? {}) {
  const row = (what, ours, floor, goal) => goalRow(`${name}: ${what}`, figures(runs, ours), figures(runs, floor), goal);
  yield row("first steps drawn in the timeline ÷ floor's time", 'load.firstMs', 'floor.ms', goals.first);
  yield row('and in the transcript', 'load.firstRowsMs', 'floor.ms', goals.first);
  yield row("fully loaded ÷ floor's time", 'load.ms', 'floor.ms', goals.loaded);
  yield row("longest stall ÷ floor's", 'load.stallMs', 'floor.stallMs', goals.stall);
}

/** @param unitMs The floor's times on `large`. */
export function* readingRows(name: string, runs, unitMs: number[]) {
  const goals = GOALS[name] ?? {};
  const of = (path: string) => figures(runs, path);
  const msRow = (what: string, path: string) => ({ measure: `${name}: ${what}`, value: median(of(path)), unit: ' ms' });
  const framesRow = (what: string, action: string, horizon?: string) => {
    const gapsMs = of(`${action}.gapsMs`)
      .flat()
      .sort((a, b) => a - b);
    return {
      measure: `${name}: ${what}, gap between frames at p95`,
      value: gapsMs[Math.floor(gapsMs.length * 0.95)],
      atMost: FRAME_MS,
      unit: ' ms',
      horizon,
      from: `${median(of(`${action}.frameCpuMs`)).toFixed(1)} ms of main thread a frame`,
    };
  };

  yield goalRow(`${name}: memory ÷ floor's`, of('memoryMb'), of('floor.memoryMb'), goals.memory, 'MB');
  yield goalRow(
    `${name}: the same, less the page before loading`,
    of('addedMb'),
    of('floor.addedMb'),
    goals.memory,
    'MB',
  );
  yield goalRow(`${name}: first select a far step ÷ floor's time on large`, of('select.ms'), unitMs, goals.select);
  yield goalRow(`${name}: then select another, same unit`, of('reselect.ms'), unitMs, goals.select);
  yield goalRow(`${name}: open the biggest talk, same unit`, of('open.ms'), unitMs, goals.open);
  yield framesRow('pan and zoom', 'pan', name in GOALS ? 'half the rate zoomed out' : undefined);
  yield framesRow('scroll the transcript', 'scroll');
  yield goalRow(`${name}: search for a word in it ÷ floor's time`, of('search.ms'), of('floor.ms'), goals.search);
  yield goalRow(`${name}: search without a hit ÷ floor's time`, of('vainSearch.ms'), of('floor.ms'), goals.search);
  yield msRow('first search hit', 'search.firstMs');
  yield goalRow(`${name}: open the insights ÷ floor's time`, of('insights.ms'), of('floor.ms'));
  yield msRow('longest stall in the insights and their views', 'insights.stallMs');
}

export function* growthRows(tenfold, large) {
  const row = (what: string, path: string, atMost?: number, unit?: string) =>
    ratioRow(`tenfold ÷ large: ${what}`, figures(tenfold, path), figures(large, path), atMost, unit);
  yield row('fully loaded', 'load.ms', 11);
  yield row('memory', 'memoryMb', 11, 'MB');
  // "The same", give or take the noise of so short a time.
  yield row('select a far step', 'select.ms', 1.25);
  yield row('main thread per frame of pan and zoom', 'pan.frameCpuMs', 1.25);
  yield row('main thread per frame of scrolling', 'scroll.frameCpuMs', 1.25);
}
