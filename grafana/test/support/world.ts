// Two agents whose numbers are known.
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { longDocument } from '../../../test/support/chat-document.js';
import { mcpEvents, tokenEvents } from '../../../test/support/sample-oap.js';
import { bytesOf } from '../../../test/support/small-documents.js';

export const HOUR_MS = 3_600_000;
export const ago = (hours: number, service: string, more = {}) => ({
  atMs: Date.now() - hours * HOUR_MS,
  service,
  ...more,
});

/** Alpha's, with three steps in each talk. */
export function conversationOf(talks: number) {
  const document = longDocument({ talks, tools: 1, head: { round: talks, digest: 'd' } });
  const stored = storedFromDocument(bytesOf(document), { service: 'Alpha', instance: 'laptop' });
  const times = { from: Date.now() - 2 * HOUR_MS, to: Date.now() - HOUR_MS };
  const counts = { talks, steps: 3 * talks, streams: 1, segments: 1, unresolved: 0 };
  return { ...stored, row: { ...stored.row, ...times, ...counts, title: 'Mend the build' } };
}

/** In the last day Alpha used 100 + 20 tokens and "Beta, Inc." 3,000. Alpha used 7 more the day before. */
export const world = () => ({
  events: [
    ...tokenEvents(ago(3, 'Alpha', { instance: 'laptop' }), { input: 100 }),
    ...tokenEvents(ago(4, 'Alpha', { instance: 'server' }), { output: 20 }),
    ...tokenEvents(ago(40, 'Alpha', { instance: 'laptop' }), { input: 7 }),
    ...tokenEvents(ago(3, 'Beta, Inc.', { instance: 'ci' }), { input: 3000 }),
    ...['docs/read', 'docs/search', 'docs/search'].flatMap((tool) => mcpEvents(ago(3, 'Alpha', { tool }))),
    ...mcpEvents(ago(3, 'Beta, Inc.', { tool: 'git/log' })),
  ],
  conversations: [conversationOf(2)],
});
