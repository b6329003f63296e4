import type { Highlight } from '../../../../src/conversation/content/hit-ranges.js';
import type { ConversationDocument } from '../../../../src/conversation/loading/conversation-document.js';
import type { ConversationNode } from '../../../../src/conversation/model/document-types.js';
import type { Locale } from '../../../../src/text/locale.js';

/** One text of a step, drawn and ready to be framed. */
export interface ShownText {
  /** What Copy gives. */
  text: string | (() => string);
  /** Size of the original. */
  bytes?: number;
  /** `text` is only the start of the original. */
  isPreview?: boolean;
  view: unknown;
  /** For text from a stored file: what it is, and that its digest was checked. */
  mark?: unknown;
}

export interface StepTextOptions {
  locale: Locale;
  shown: ConversationDocument;
  node: ConversationNode;
  /** The step's own text, which for a tool is its input, or its result. */
  side: 'text' | 'result';
  highlight?: Highlight;
  /** Markdown is shown as it was written. */
  showsMarkup?: boolean;
  /** Wraps each drawn text. */
  frame?: (shown: ShownText) => unknown;
  /** Shown when there is no text, and no state that says why. */
  empty?: unknown;
  /** Keeps the reader's choice outside the view, for a list whose rows come and go. */
  full?: { isShown: boolean; show(isShown: boolean): void };
}

/** For the views of a whole text, which load on first use. */
export type WholeTextOptions = StepTextOptions &
  Required<Pick<StepTextOptions, 'frame'>> & { draw: (text: string) => unknown };
