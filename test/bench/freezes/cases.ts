// Each case opens something, and then does what a reader would. An action is a list of calls into `reader.js`.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { generateConversation } from '../../../demo/sample-oap/conversations/index.js';
import { createSampleOap } from '../../../demo/sample-oap/index.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { bytesOf } from '../../support/small-documents.js';
import { generatedDocument } from '../documents.js';
import { TEXTS, withChanges, withMessages, withResult, withSteps, withStoredResult, withThread } from './inputs.js';

const [TIMELINE, TRANSCRIPT, PANEL, INSIGHTS] = [
  'conversation-timeline',
  'conversation-transcript',
  'evidence-panel',
  'conversation-insights',
];
const VIEWS = [TIMELINE, TRANSCRIPT, PANEL];
const IN_OAP = { endpoint: '/oap', service: 'A', conversationInstance: 'a', conversation: 'c1' };

const openSaved = (tags = VIEWS) => [['open', { src: '/saved.json' }, tags]];
const select = [
  ['set', { position: 2 }, PANEL],
  ['set', { step: 'big' }],
];
const fullText = [
  ['click', PANEL, 'button', 'Full text'],
  ['see', PANEL, '.lazy-block'],
];
const search = [['search', 'worker']];
const changesTab = [
  ['set', { tab: 'changes' }, PANEL],
  ['set', { step: 'big' }],
  ['see', PANEL, '.card .path'],
];
const allFiles = [
  ['click', PANEL, 'summary', 'All changed files'],
  ['click', PANEL, '.changed-files summary'],
];
const exports = { 'Copy as Markdown': [['call', TRANSCRIPT, 'toMarkdown']], Save: [['call', TRANSCRIPT, 'toFile']] };
const largeFile = () => readFileSync(generatedDocument('large', 1));

const saved = (name: string, make: () => unknown, actions = {}, slowdown = 4) => ({
  name,
  slowdown,
  prepare: () => ({ file: bytesOf(make()) }),
  actions: { open: openSaved(), ...actions },
});

const stored = (name: string, make: () => unknown, actions) => ({
  name,
  prepare: () => ({ oap: createSampleOap({ conversations: [make()], contextPath: '/oap' }) }),
  actions: {
    open: [['open', IN_OAP, VIEWS], ...select],
    ...actions,
  },
});

const storedResult = (name: string, make: () => string) =>
  stored(name, () => withStoredResult(make()), {
    'full text': fullText,
    search,
    'raw record': [
      ['click', PANEL, 'summary', 'Raw record'],
      ['see', PANEL, 'details .lazy-block'],
    ],
  });

function manyRuntimes() {
  const now = Date.now();
  const events = Array.from({ length: 5000 }, (_, n) =>
    tokenEvents(
      {
        atMs: now - 60_000 - n * 15_000,
        service: 'Agent',
        instance: `runtime-${n % 1000}`,
        model: 'claude-sonnet-4-5',
      },
      { input: n, output: 20, cacheRead: 9000, cacheCreation: 300 },
    ),
  ).flat();
  return { oap: createSampleOap({ now, events, contextPath: '/oap' }) };
}

const byRuntime = (name: string, markup: string) => ({
  name,
  slowdown: 1,
  prepare: manyRuntimes,
  actions: { open: [['open', { endpoint: '/oap', service: 'Agent' }, [markup]]] },
});

function inOap() {
  const conversation = generateConversation('large', 1, { files: true });
  const { service, instance, row } = conversation;
  const inputs = { endpoint: '/oap', service, conversationInstance: instance, conversation: row.conversation };
  return { oap: createSampleOap({ conversations: [conversation], contextPath: '/oap' }), inputs };
}

export const CASES = [
  saved('A result of 100 MB', () => withResult(TEXTS.log(100)), { select, search, 'full text': fullText, ...exports }),
  ...['terminal output', 'JSON'].map((kind) =>
    saved(`A result of 20 MB of ${kind}`, () => withResult(TEXTS[kind](20)), { select, search, 'full text': fullText }),
  ),
  saved('A prompt and a reply of 20 MB', () => withMessages(TEXTS.Markdown(20)), { select, search }),
  ...['log', 'terminal output', 'JSON'].map((kind) =>
    storedResult(`A stored result of 15 MB of ${kind}`, () => TEXTS[kind](15)),
  ),
  stored('A thread of 300 calls', () => withThread(300, TEXTS.log(0.008)), {
    prompt: [
      ['set', { tab: 'prompt' }, PANEL],
      ['click', PANEL, 'button', 'Download'],
      ['see', PANEL, '.verified'],
    ],
    'what changed': [
      ['click', PANEL, 'summary', 'What changed'],
      ['see', PANEL, 'details', 'System prompt'],
    ],
  }),
  saved('50,000 change records', () => withChanges(50_000, 1), { 'Changes tab': changesTab, 'all files': allFiles }),
  saved('A record of 50,000 files', () => withChanges(1, 50_000), {
    'Changes tab': changesTab,
    'all files': allFiles,
    'the record': [
      ['click', PANEL, 'button', 'Show the record'],
      ['see', PANEL, '.lazy-block'],
    ],
  }),
  saved(
    'A diff of 200,000 lines',
    () =>
      withChanges(
        1,
        1,
        TEXTS.log(10)
          .split('\n')
          .map((line) => `+${line}`),
      ),
    {
      'Changes tab': changesTab,
      search,
    },
  ),
  ...[1, 500].map((talks) =>
    saved(
      `${talks > 1 ? '1.99 million steps in 500 talks' : '1.99 million steps in one talk'}`,
      () => withSteps(1_990_000, talks),
      { select: [['set', { step: 's1500001' }]], search: [['search', 'ls 7']] },
      1,
    ),
  ),
  byRuntime('A list of 1,000 runtimes', 'agent-list of="runtimes"'),
  byRuntime('A chart by 1,000 runtimes', 'agent-tokens-chart by="runtime"'),
  saved('A file of 20 MB', largeFile, { search: [['search', 'the']], ...exports }),
  saved('A file of 20 MB, gzipped', () => gzipSync(largeFile())),
  saved('A file of 20 MB, as UTF-16', () => Buffer.from(`\ufeff${String(largeFile())}`, 'utf16le')),
  {
    name: 'Insights into 20 MB',
    prepare: inOap,
    actions: {
      open: [['open', {}, [INSIGHTS]]],
      ledger: [
        ['click', INSIGHTS, 'button', 'Read '],
        ['see', INSIGHTS, '*', '$'],
      ],
      ...Object.fromEntries(
        ['context', 'misses', 'tools', 'loops', 'results'].map((view) => [view, [['set', { view }, INSIGHTS]]]),
      ),
    },
  },
];
