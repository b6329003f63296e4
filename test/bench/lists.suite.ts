// The lists at their largest, and the dashboard, beside a floor that fetches and parses the same replies.
import { createSampleOap } from '../../demo/sample-oap/index.js';
import { mcpEvents, tokenEvents } from '../support/sample-oap.js';
import { besideFloor } from './beside-floor.js';
import { startStage } from './stage.js';

const listActions = (text: string) => ({
  'save as CSV': ['saveCsv'],
  'sort by name': ['sortByFirstColumn'],
  scroll: ['scroll'],
  filter: ['filter', text],
});
const CASES = [
  ['Dashboard', 'agent-dashboard', { endpoint: '/sample', service: 'Claude Code' }, { reload: ['reload'] }],
  ['1,000 runtimes', 'agent-list', { endpoint: '/large', of: 'runtimes' }, listActions('me-77')],
  ['1,000 runtimes by change in cost', 'agent-list', { endpoint: '/large', of: 'runtimes', sort: 'change' }],
  ['Cost of all agents', 'agent-stat', { endpoint: '/sample', service: '*', metric: 'cost', compare: '' }],
  ['1,000 MCP tools', 'mcp-tool-list', { endpoint: '/large' }],
  ['10,000 conversations', 'conversation-list', { endpoint: '/large' }, listActions('task 77')],
];

function largeOap(now: number) {
  const events = Array.from({ length: 5000 }, (_, n) => {
    const where = { atMs: now - 60_000 - n * 15_000, service: 'Agent', instance: `runtime-${n % 1000}` };
    return [
      ...mcpEvents({ ...where, tool: `server/tool-${n % 1000}` }, { outcome: n % 7 ? 'returned' : 'failed' }),
      ...tokenEvents(
        { ...where, model: 'claude-sonnet-4-5' },
        { input: n, output: 20, cacheRead: 9000, cacheCreation: 300 },
      ),
    ];
  }).flat();
  const counts = { round: 1, talks: 2, steps: 9, streams: 1, segments: 1, unresolved: 0, changes: 2, linesAdded: 8 };
  const conversations = Array.from({ length: 10_000 }, (_, n) => ({
    service: 'Agent',
    instance: `runtime-${n % 50}`,
    row: { ...counts, conversation: `id-${n}`, title: `Task ${n}`, from: now - 8e7, to: now - 1 - n * 5000 },
  }));
  return createSampleOap({ now, events, conversations, contextPath: '/large' });
}

export default async function* ({ runs }) {
  const now = Date.now();
  const stage = await startStage({ large: largeOap(now), sample: createSampleOap({ now, contextPath: '/sample' }) });
  try {
    for (const each of CASES) yield* besideFloor(stage, runs, each);
  } finally {
    await stage.close();
  }
}
