// A conversation element comes in two halves. The element (`<tag>.ts`) declares the tag's attributes, and is small, so
// that `all.js` can define every tag at once. Its view (`view.ts`) draws, and is fetched while the conversation downloads.
import type { CSSResult } from 'lit';
import type { Excerpt } from '../../../src/conversation/excerpt/excerpt.js';
import type { ConversationDocument } from '../../../src/conversation/loading/conversation-document.js';
import type { Conversation } from '../../../src/conversation/model/conversation.js';
import type { Matches, Only } from '../../../src/conversation/search/search.js';
import type { InputValues } from '../../../src/inputs/names.js';
import type { Locale } from '../../../src/text/locale.js';
import type { InputsElement } from '../base/inputs-element.js';

/** What a view draws from. The element makes a new one for each update. */
export interface ViewInputs {
  shown: ConversationDocument;
  /** Short for `shown.conversation`. */
  conversation: Conversation;
  /** The whole conversation has been read, and the view's `precomputed` values are ready. */
  isPrepared: boolean;
  locale: Locale;
  zone?: string;
  /** The id of the selected step, or ''. */
  step: string;
  /** The index of `step`, or -1 if none is selected, it has not been read yet, or the excerpt has no such step. */
  selectedStep: number;
  /** The steps between `since` and `until`. Undefined for the whole conversation. */
  excerpt?: Excerpt;
  search: string;
  /** The validated `only`. */
  filter: Only | '';
  /** The steps of the excerpt that match `search` and `filter`. Undefined with neither set. */
  matches?: Matches;
  /** A script for search is out of reach, so `matches` is missing or may be wrong. */
  lacksSearchCode: boolean;
}

/** What a view can ask of its element. `Attributes` are the element's own, such as `tab`. */
export interface ViewHost<Attributes = unknown> {
  element: InputsElement & Attributes;
  /** Applies the reader's choice, unless the page prevents it. */
  pick: (picked: InputValues) => void;
  /** Picks a step by its index. -1 clears the selection. */
  selectStep: (step: number) => void;
  requestUpdate: () => void;
  /** Updates the element before it returns. */
  updateNow: () => void;
  /** Shows a fault in drawing as the element's error. */
  crash: (error: unknown) => void;
  isOnScreen: () => boolean;
  locale: () => Locale;
  /** Aborted when the element leaves the page. */
  connection: () => AbortSignal;
}

/** Draws a conversation for one element, and remembers what the reader did there, such as scrolling and unfolding. */
export interface ConversationView {
  /** Called for a conversation that has steps, or is still being read. */
  render(inputs: ViewInputs): unknown;
  renderSubheading?(inputs: ViewInputs): unknown;
  renderActions?(inputs: ViewInputs): unknown;
  /** Goes above the message that a conversation has no steps. */
  renderAboveEmpty?(inputs: ViewInputs): unknown;
  /** Called once what `render` returned is in the DOM. */
  updated?(inputs: ViewInputs): void;
  /** Resolves when drawing that goes on after `updated` is on screen. The status is not `ready` until then. */
  drawn?(): Promise<unknown> | undefined;
  /** Drops all references to the document, which can be large. The view may be rendered again later. */
  release?(): void;
}

export interface ConversationViewClass<View extends ConversationView = ConversationView, Attributes = unknown> {
  new (host: ViewHost<Attributes>): View;
  readonly styles: CSSResult[];
  /** The `derived` values that the view reads. They are worked out one by one beforehand, so that drawing is quick. */
  readonly precomputed?: readonly ((conversation: Conversation) => unknown)[];
}
