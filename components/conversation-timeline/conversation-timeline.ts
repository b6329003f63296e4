import { css } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import type { TimeRange } from '../../src/time/range.js';
import { ConversationWidget, type ConversationData } from '../shared/conversation/conversation-widget.js';
import { widgetStyles } from '../shared/ui/styles.js';
import type { TimelineView } from './view.js';

const VIEW_CODE = new Deferred(() => import('./view.js').then((module) => module.TimelineView));

/**
 * Every stream's steps in time, on a canvas that zooms from days to milliseconds.
 * @tag conversation-timeline
 */
export class ConversationTimeline extends ConversationWidget<ConversationData, TimelineView> {
  static override styles = [
    widgetStyles,
    css`
      :host {
        --_height: 440px;
      }
    `,
  ];

  protected readonly viewCode = VIEW_CODE;

  /** Folds away the legend, the empty lanes, and the minor lanes if room is short. The reader can switch it. */
  @property({ type: Boolean, reflect: true }) compact = false;

  /** The time between the canvas's left and right edges, or null until it is drawn or without any times. */
  get visibleRange(): TimeRange | null {
    return (this.opened.result?.conversation.hasTimes && this.currentView?.visibleRange) || null;
  }

  protected defaultHeading(): string {
    return this.opened.result?.conversation.summary?.title || this.locale.msg('Timeline');
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-timeline': ConversationTimeline;
  }
}
