import { lookOf, PALETTE } from '../plot/looks.js';
import { THEME_COLORS } from '../plot/theme-colors.js';

export type Theme = keyof typeof THEME_COLORS;

export type Colors = (typeof THEME_COLORS)[Theme] & {
  /** By `SeriesLook.color`. */
  series: string[];
  gauge: string;
};

/** Lines and tints are the text's colour at these opacities. */
export const OPACITY = { border: 0.15, grid: 0.09, tint: 0.05 };

export const GAUGE_SERIES = lookOf('cache-share').color;

export function colorsOf(theme: Theme): Colors {
  const series = PALETTE.map(([light, dark]) => (theme === 'dark' ? dark : light));
  return { ...THEME_COLORS[theme], series, gauge: series[GAUGE_SERIES] };
}
