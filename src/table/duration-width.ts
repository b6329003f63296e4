import { formatDuration } from '../text/format.js';
import type { Locale } from '../text/locale.js';
import { labelWidthEm } from './columns.js';

/** 58 minutes 58 seconds, and 23 hours 58 minutes. */
const WIDEST_MS = [3_538_000, 86_280_000];

/** The width that a column of durations needs: “58m 58s” is “58 Min. 58 Sek.” in German. */
export const durationWidthEm = (locale: Locale) =>
  Math.max(...WIDEST_MS.map((durationMs) => labelWidthEm(formatDuration(locale, durationMs))));
