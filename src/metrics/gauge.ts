// The cache share as a dial, with its course over time.
import { formatPercent, NOT_REPORTED } from '../text/format.js';
import { str, type Locale } from '../text/locale.js';
import type { Chart } from './chart.js';

/** Two thirds of a circle, in a box 100 wide and 76 high. */
export const ARC = 'M11.9 72A44 44 0 1 1 88.1 72';

/** With no share there is no dial to draw, even if the previous period had one. */
export const isGaugeEmpty = ({ series }: Chart) => series.every(({ total }) => total === null);

export function describeGauge(locale: Locale, { series: [{ values, total }] }: Chart) {
  const percent = (value: number | null) => (value === null ? NOT_REPORTED : formatPercent(locale, value));
  const shares = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...shares), Math.max(...shares)];
  return {
    figure: percent(total),
    caption: locale.msg('read from cache'),
    trendCaption: locale.msg(str`Over time: lowest ${percent(low)}, highest ${percent(high)}`),
  };
}
