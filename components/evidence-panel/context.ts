import type { Highlight } from '../../src/conversation/content/text-spans.js';
import type { Excerpt } from '../../src/conversation/excerpt/excerpt.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import type { ConversationNode } from '../../src/conversation/model/document-types.js';
import type { ConversationDocument } from '../../src/conversation/loading/conversation-document.js';
import type { EvidenceEntry } from '../../src/conversation/evidence/evidence.js';
import type { StepRelation } from '../../src/conversation/model/relations.js';
import type { Locale } from '../../src/text/locale.js';

/** What the panel gives to the functions that draw its parts. */
export interface PanelContext {
  locale: Locale;
  zone?: string;
  shown: ConversationDocument;
  conversation: Conversation;
  excerpt?: Excerpt;
  highlight?: Highlight;
  jumpTo(step: number): void;
}

export interface SelectedStep {
  step: number;
  node: ConversationNode;
  evidence: EvidenceEntry[];
  relations: StepRelation[];
}

export interface StepContext extends PanelContext, SelectedStep {
  /** Opens the Evidence tab on one of `evidence`. */
  showEvidence(entry: EvidenceEntry): void;
}
