import { TimeSlice } from '../../async/scheduler.js';
import type { Conversation } from '../model/conversation.js';
import { TimelineLayout } from './layout.js';

/** Kept with the conversation, so that a timeline which its host recreates need not lay it out again. */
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
    // Lets `follow` store this promise in `work` first. Otherwise a quick run would clear `work` before it is set.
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
        // Steps read in the meantime can wait for the next `follow`. Once reading has ended there is none, so go on.
      } while (layout !== this.#layout || (layout.conversation.ended && !layout.isComplete));
    } finally {
      this.work = undefined;
    }
    this.onReady(layout);
  }
}
