export interface SizeBudget {
  /** The script in the page. */
  file: string;
  tag: string;
  /** Gzipped, in kB of 1,000 bytes. */
  limitKb: number;
  /** The lazy modules without which the element draws nothing. A test compares this with what a browser fetches. */
  drawsWith: string[];
}

const PLOT = ['components/shared/plot/surface.ts'];

/** How much script a page may load until one element is drawn with data. */
export const SIZE_BUDGETS: SizeBudget[] = [
  { file: 'cache-share-gauge.js', tag: 'cache-share-gauge', limitKb: 35, drawsWith: [] },
  { file: 'agent-tokens-chart.js', tag: 'agent-tokens-chart', limitKb: 75, drawsWith: PLOT },
  { file: 'conversation-timeline.js', tag: 'conversation-timeline', limitKb: 70, drawsWith: [] },
  { file: 'all.js', tag: 'agent-tokens-chart', limitKb: 100, drawsWith: PLOT },
];
