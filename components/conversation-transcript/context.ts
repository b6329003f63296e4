import type { Conversation } from '../../src/conversation/model/conversation.js';
import type { Matches, Only } from '../../src/conversation/search/search.js';
import type { InputValues } from '../../src/inputs/names.js';
import type { Locale } from '../../src/text/locale.js';
import type { Highlight } from '../shared/conversation/content/text-view.js';
import type { ConversationDocument } from '../shared/conversation/conversation-widget.js';

/** What the element does for its view. */
export interface Host {
  pick: (picked: InputValues) => void;
  /** The selected id at this moment, which shows whether the page let a pick go ahead. */
  currentStep: () => string;
  requestUpdate: () => void;
  crash: (error: unknown) => void;
}

/** What the element has at one update. */
export interface Inputs {
  shown: ConversationDocument;
  locale: Locale;
  zone?: string;
  step: string;
  selectedStep: number;
  search: string;
  filter: Only | '';
  matches?: Matches;
}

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
}

export interface RowContext extends Inputs {
  conversation: Conversation;
  highlight?: Highlight;
  openFolds: ReadonlySet<number>;
  isExpanded(id: string): boolean;
  /** Names the one text that is shown in full, or is ''. */
  fullTextKey: string;
  actions: RowActions;
}
