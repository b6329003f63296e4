import { Progress } from '../../async/progress.js';
import { queueLightWork } from '../../async/scheduler.js';
import { SharedTasks } from '../../async/shared-tasks.js';
import type { Conversation } from '../model/conversation.js';
import { searchSteps, type Matches, type Query } from './search.js';

/** A running or finished search. `matches` grows until `done`. */
export interface Search {
  matches: Matches;
  progress: Progress;
  done: Promise<void>;
}

const searches = new WeakMap<Conversation, SharedTasks<Search>>();

/** Starts a search, or joins an equal one. It stops when the signals of all who joined it are aborted. */
export function joinSearch(conversation: Conversation, query: Query, signal: AbortSignal): Search {
  if (!searches.has(conversation)) searches.set(conversation, new SharedTasks());
  return searches.get(conversation)!.join(JSON.stringify(query), { signal }, (signal) => {
    const progress = new Progress(queueLightWork);
    let finish: () => void;
    const done = new Promise<void>((resolve) => (finish = resolve));
    let hadHits = false;
    const onProgress = () => {
      if (matches.done) finish();
      if (matches.done || (!hadHits && matches.count > 0)) void progress.reportNow();
      else progress.report();
      hadHits = matches.count > 0;
    };
    const matches: Matches = searchSteps(conversation, query, { signal, onProgress });
    return { matches, progress, done };
  });
}
