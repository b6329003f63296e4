import { HOUR_MS } from '../server-zone.js';
import { Random } from './builder/random.js';
import type { Script, ScriptedConversation } from './builder/script.js';
import { once } from './builder/text.js';
import { AGENTS, CONVERSATIONS, SENDERS } from './names.js';
import { TASKS } from './phrases/tasks.js';
import { bigResult, cacheMiss, runaway } from './stories/costly.js';
import { incomplete, kiro, langChain, moved, ordinary, pullRequestReview, withheld } from './stories/everyday.js';
import { largeScript, type Preset } from './stories/large.js';
import { showcase } from './stories/showcase.js';
import type { SampleOptions } from './stories/story.js';

export type { Facts, ScriptOptions } from './builder/draft.js';
export { Script, type ScriptedConversation } from './builder/script.js';
export { agentCall, type Stream } from './builder/stream.js';
export { bash, fileChange, mcp, type ToolUse, Workspace } from './builder/tools.js';
export { AGENTS, CONVERSATIONS, SENDERS, STEPS } from './names.js';
export { type ConversationRow, type ServedFile, type StoredConversation, storedFromDocument } from './stored.js';
export { type Preset, PRESETS } from './stories/large.js';

/** A conversation of a chosen size, for benchmarks. With `files`, its stored files can be fetched too. */
export function generateConversation(preset: Preset, seed = 1, { files = false } = {}): ScriptedConversation {
  return largeScript(preset, { seed, files }).build();
}

/** Builds a conversation only on first use. */
function lazily(instance: string, write: () => Script, service: string = AGENTS['claude-code']): ScriptedConversation {
  const built = once(() => write().build(instance));
  return {
    service,
    instance,
    get row() {
      return built().row;
    },
    get facts() {
      return built().facts;
    },
    get activity() {
      return built().activity;
    },
    document: () => built().document(),
    view: () => built().view(),
    file: (session, seq) => built().file(session, seq),
  };
}

/** The built-in conversations, all made up. Each has ended by `nowMs`, and most within the day before it. */
export function sampleConversations(options: SampleOptions): ScriptedConversation[] {
  const { laptop, otherLaptop, devbox, reviewBot, supportWorker } = SENDERS;
  const ids = new Random('ordinary conversations');
  const migration = {
    id: CONVERSATIONS.large,
    title: 'Move every module to the new database client (sample)',
    seed: options.seed,
    startMs: options.nowMs - 128 * HOUR_MS,
    files: true,
  };
  return [
    lazily(laptop, () => showcase(options)),
    lazily(otherLaptop, () => cacheMiss(options)),
    lazily(devbox, () => largeScript('large', migration)),
    lazily(devbox, () => bigResult(options)),
    lazily(supportWorker, () => langChain(options), AGENTS.langsmith),
    lazily(otherLaptop, () => kiro(options), AGENTS.kiro),
    lazily(devbox, () => incomplete(options)),
    lazily(otherLaptop, () => withheld(options)),
    lazily(laptop, () => moved(options, false)),
    lazily(devbox, () => moved(options, true)),
    lazily(otherLaptop, () => runaway(options)),
    ...TASKS.map((task, index) => {
      const id = ids.uuid();
      const hoursAgo = index < 11 ? 1.3 + index * 2.1 : (index - 10) * 27;
      return lazily([laptop, otherLaptop, devbox][index % 3], () => ordinary(options, id, hoursAgo, task));
    }),
    ...[0.9, 3.3, 10.6, 20.2].map((hoursAgo, index) => {
      const id = ids.uuid();
      return lazily(reviewBot, () => pullRequestReview(options, id, hoursAgo, 481 - index * 3));
    }),
  ];
}
