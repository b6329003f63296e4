import type { Values } from '../metrics/series.js';

const HEIGHT = 100;
/** So that a quiet bucket beside a busy one still differs from an empty one. */
const MIN_BAR_HEIGHT = 6;

/** A bar for each bucket with data, on a scale of its own, in a box one unit wide for each bucket and 100 high. */
export function sparklinePath(values: Values): string {
  const peak = Math.max(...values.map((value) => value ?? 0));
  const width = values.length > 60 ? 1 : 0.8;
  const bars = values.map((value, index) =>
    value
      ? `M${index} ${HEIGHT}h${width}v-${Math.max(MIN_BAR_HEIGHT, Math.round((HEIGHT * value) / peak))}h-${width}z`
      : '',
  );
  return bars.join('');
}
