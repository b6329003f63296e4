import type { Link } from '../../src/conversation/timeline/links.js';
import type { CanvasGeometry, Target } from '../../src/conversation/timeline/geometry.js';
import type { Locale } from '../../src/text/locale.js';
import type { TimeRange } from '../../src/time/range.js';
import type { Palette, Pen } from './pen.js';

/** All that one frame is painted from. */
export interface Picture extends CanvasGeometry {
  pen: Pen;
  palette: Palette;
  locale: Locale;
  zone?: string;
  /** The selected step, or -1. */
  selected: number;
  links: Link[];
  /** The rest is painted faintly. */
  excerptRange?: TimeRange;
  /** What the pointer is on, and the subagent that the keyboard is on. */
  pointed: (Target | undefined)[];
  /** The streams that have a step which matches the search. */
  streamsWithMatch: Set<number>;
}
