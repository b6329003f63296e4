import { Random } from './conversations/builder/random.js';
import { sampleConversations, type ScriptedConversation, type StoredConversation } from './conversations/index.js';
import type { SampleOptions } from './conversations/stories/story.js';
import { reportsOf } from './metrics/reports.js';
import type { MetricEvent } from './metrics/rules.js';
import { conversationOf } from './routine/conversation.js';
import { activityOf, sessionsEnded } from './routine/sessions.js';

/** The stories take half a second to write, and only their times differ between backends of one seed. */
const storyEventsBySeed = new Map<number, { nowMs: number; events: MetricEvent[] }>();

/**
 * The stories, which lie before the backend's start, and routine sessions, which go on arriving as the clock moves.
 * Nothing is made until it is taken, and each thing is given once.
 */
export class SampleData {
  readonly stories: ScriptedConversation[];
  readonly #options: SampleOptions;
  #hasGivenStoryEvents = false;
  #eventsUntilMs: number;
  #conversationsUntilMs: number;

  constructor(options: SampleOptions, fromMs: number) {
    this.stories = sampleConversations(options);
    this.#options = options;
    this.#eventsUntilMs = this.#conversationsUntilMs = fromMs;
  }

  takeEvents(nowMs: number): MetricEvent[] {
    if (nowMs <= this.#eventsUntilMs) return [];
    const events = sessionsEnded(this.#options.seed, this.#eventsUntilMs, nowMs).flatMap((session) =>
      reportsOf(session.runtime, activityOf(session), new Random(session.id)),
    );
    this.#eventsUntilMs = nowMs;
    if (this.#hasGivenStoryEvents) return events;
    this.#hasGivenStoryEvents = true;
    return events.concat(this.#storyEvents());
  }

  takeConversations(nowMs: number): StoredConversation[] {
    if (nowMs <= this.#conversationsUntilMs) return [];
    const sessions = sessionsEnded(this.#options.seed, this.#conversationsUntilMs, nowMs);
    this.#conversationsUntilMs = nowMs;
    return sessions.map(conversationOf);
  }

  #storyEvents(): MetricEvent[] {
    const { seed, nowMs } = this.#options;
    if (!storyEventsBySeed.has(seed)) {
      const random = new Random(`${seed} stories`);
      const events = this.stories.flatMap((story) => reportsOf(story, story.activity, random));
      storyEventsBySeed.set(seed, { nowMs, events });
    }
    const made = storyEventsBySeed.get(seed)!;
    return made.events.map((event) => ({ ...event, atMs: event.atMs - made.nowMs + nowMs }));
  }
}
