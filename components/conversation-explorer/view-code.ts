import { Deferred } from '../../src/async/deferred.js';

const VIEW_CODE = [
  new Deferred(() => import('../shared/conversation/reader-code.js')),
  new Deferred(() => import('../conversation-timeline/view.js')),
  new Deferred(() => import('../conversation-transcript/view.js')),
  new Deferred(() => import('../conversation-insights/view.js')),
  new Deferred(() => import('../evidence-panel/view.js')),
];

/** The explorer has no views until a conversation is picked, so it fetches their code for them. */
export function fetchViewCode(): void {
  for (const code of VIEW_CODE) void code.tryLoad();
}
