import { TimeSlice } from '../../async/scheduler.js';
import type { Conversation } from '../model/conversation.js';
import { TimelineLayout } from './layout.js';

/** A timeline that its host recreates finds its layout done. */
const layouts = new WeakMap<Conversation, TimelineLayout>();

function layoutOf(conversation: Conversation): TimelineLayout {
  if (!layouts.has(conversation)) layouts.set(conversation, new TimelineLayout(conversation));
  return layouts.get(conversation)!;
}

/** Keeps a layout up with the newest document, a few milliseconds at a time. */
export class LayoutFollower {
  /** Set while it is catching up. */
  work?: Promise<void>;
  #layout?: TimelineLayout;

  /** A new document's layout reaches `onReady` only when it has caught up, so the old one can be shown until then. */
  constructor(
    readonly onReady: (layout: TimelineLayout) => void,
    readonly onError: (error: unknown) => void,
  ) {}

  /** Call it whenever more has been read. Undefined lets go of the document. */
  follow(conversation: Conversation | undefined): void {
    this.#layout = conversation && layoutOf(conversation);
    this.work ??= this.#catchUp().catch(this.onError);
  }

  /** Catches up before it returns, however long that takes. */
  followAtOnce(conversation: Conversation): void {
    const layout = (this.#layout = layoutOf(conversation));
    while (!layout.advance(conversation.stepCount));
    this.onReady(layout);
  }

  async #catchUp(): Promise<void> {
    // Ends the caller's turn first, so that `work` is set before it is cleared.
    await Promise.resolve();
    const slice = new TimeSlice();
    let layout;
    try {
      do {
        layout = this.#layout;
        if (!layout) return;
        const { stepCount } = layout.conversation;
        for (let isDone = false; !isDone && layout === this.#layout;) {
          isDone = layout.advance(stepCount);
          if (slice.over) await slice.next();
        }
        // Steps that come meanwhile wait for the next call, but the last of them have none.
      } while (layout !== this.#layout || (layout.conversation.ended && !layout.isComplete));
    } finally {
      this.work = undefined;
    }
    this.onReady(layout);
  }
}
