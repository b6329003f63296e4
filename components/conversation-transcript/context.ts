import type { Highlight } from '../shared/conversation/content/text-view.js';
import type { ViewInputs } from '../shared/conversation/conversation-view.js';

/** What a reader can do in a row. */
export interface RowActions {
  select(step: number): void;
  /** Selects a step, and shows or hides its details. */
  toggleStep(step: number): void;
  toggleFold(first: number): void;
  /** '' goes back to previews. */
  showFullText(key: string): void;
  enterStream(stream: number): void;
  /** Lists the streams that a step started, or with -1 all of them. */
  listStreams(opener: number): void;
  /** Scrolls to a step, wherever it is, and leaves the selection alone. */
  goToStep(step: number): void;
  /** The button that opens a step's menu. */
  menuButton(step: number): unknown;
}

/** What the functions that draw rows and bars are given. */
export interface RowContext extends ViewInputs {
  highlight?: Highlight;
  openFolds: ReadonlySet<number>;
  isExpanded(id: string): boolean;
  /** Names the one text that is shown in full, or is ''. */
  fullTextKey: string;
  actions: RowActions;
}
