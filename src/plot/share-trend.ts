import type { Values } from '../metrics/series.js';

/** A steady share must look steady, so the trend spans at least this many percentage points. */
const MIN_SPAN = 10;

/**
 * A share over time, in a box that is by default one unit wide for each bucket and 100 high. Gaps stay gaps. A lone value is a line of no
 * length, which its round caps make a dot.
 */
export function shareTrendPaths(
  values: Values,
  width = values.length,
  height = 100,
): Record<'line' | 'area' | 'dots', string> {
  const shares = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...shares), Math.max(...shares)];
  const span = Math.max(MIN_SPAN, high - low);
  const top = Math.min(100, low + span);
  const bottom = Math.max(0, top - 1.25 * span);
  let [line, area, dots] = ['', '', ''];
  values.forEach((value, index) => {
    if (value === null) return;
    const x = +(((index + 0.5) * width) / values.length).toFixed(2);
    const point = `${x} ${(((top - value) / (top - bottom)) * height).toFixed(1)}`;
    const [starts, ends] = [values[index - 1] == null, values[index + 1] == null];
    line += `${starts ? 'M' : 'L'}${point}`;
    area += `${starts ? `M${x} ${height}` : ''}L${point}${ends ? `V${height}` : ''}`;
    if (starts && ends) dots += `M${point}h0`;
  });
  return { line, area, dots };
}
