import { PALETTE } from '../plot/looks.js';
import { THEME_COLORS } from '../plot/theme-colors.js';

export type Theme = keyof typeof THEME_COLORS;

export type Colors = (typeof THEME_COLORS)[Theme] & {
  /** By `SeriesLook.color`. */
  series: string[];
};

/** Lines and tints are the text's colour at these opacities. */
export const OPACITY = { border: 0.15, grid: 0.09, tint: 0.05 };

export const colorsOf = (theme: Theme): Colors => ({
  ...THEME_COLORS[theme],
  series: PALETTE.map(([light, dark]) => (theme === 'dark' ? dark : light)),
});
