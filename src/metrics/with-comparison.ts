import type { Chart, Comparison } from './chart.js';

/** Adds a comparison, and an empty series for each one that only the previous period has. */
export function withComparison(chart: Chart, comparison: Comparison): Chart {
  const onlyInPrevious = comparison.previous.series
    .filter(({ name }) => !chart.series.some((series) => series.name === name))
    .map(({ name }) => ({ name, values: chart.timesMs.map(() => null), total: null }));
  return { ...chart, series: [...chart.series, ...onlyInPrevious], comparison };
}
