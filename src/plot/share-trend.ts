import type { Values } from '../metrics/series.js';

/** A steady share must look steady, so the trend spans at least this many percentage points. */
const MIN_SPAN = 10;

/**
 * A share over time, in a box one unit wide for each bucket and 100 high. Gaps stay gaps. A lone value is a line of no
 * length, which its round caps make a dot.
 */
export function shareTrendPaths(values: Values): Record<'line' | 'area' | 'dots', string> {
  const shares = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...shares), Math.max(...shares)];
  const span = Math.max(MIN_SPAN, high - low);
  const top = Math.min(100, low + span);
  const bottom = Math.max(0, top - 1.25 * span);
  let [line, area, dots] = ['', '', ''];
  values.forEach((value, index) => {
    if (value === null) return;
    const x = index + 0.5;
    const point = `${x} ${(((top - value) / (top - bottom)) * 100).toFixed(1)}`;
    const [starts, ends] = [values[index - 1] == null, values[index + 1] == null];
    line += `${starts ? 'M' : 'L'}${point}`;
    area += `${starts ? `M${x} 100` : ''}L${point}${ends ? 'V100' : ''}`;
    if (starts && ends) dots += `M${point}h0`;
  });
  return { line, area, dots };
}
