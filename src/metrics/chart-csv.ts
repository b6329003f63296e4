import type { Cell } from '../csv.js';
import type { Unit } from './catalog.js';
import { bucketRange, type Chart } from './chart.js';

/** Every bucket and series, unrounded, with times in UTC and labels as OAP sends them. */
export function chartRows(chart: Chart, unit: Unit): Cell[][] {
  const buckets = chart.timesMs.map((_, index) => {
    const { fromMs, toMs } = bucketRange(chart, index);
    return [
      new Date(fromMs).toISOString(),
      new Date(toMs).toISOString(),
      ...chart.series.map(({ values }) => values[index]),
    ];
  });
  return [['from', 'to', ...chart.series.map(({ name }) => `${name} (${unit})`)], ...buckets];
}
