import type { Link } from '../../src/conversation/timeline/links.js';
import type { Scene, Target } from '../../src/conversation/timeline/scene.js';
import type { Locale } from '../../src/locale.js';
import type { Palette, Pen } from './pen.js';

/** All that one frame is painted from. */
export interface Picture extends Scene {
  pen: Pen;
  palette: Palette;
  locale: Locale;
  zone?: string;
  /** The selected step, or -1. */
  selected: number;
  links: Link[];
  /** What the pointer is on, and the subagent that the keyboard is on. */
  pointed: (Target | undefined)[];
  /** The streams with a step that `isHit`. */
  hitStreams: Set<number>;
}
