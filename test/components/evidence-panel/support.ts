import { expect } from '@open-wc/testing';
import '../../../components/evidence-panel/define.js';
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { sampleOap } from '../../support/sample-oap.js';
import { bodyRecord, storedFile, utf8 } from '../../support/stored-files.js';
import { all } from '../../support/dom.js';
import { until } from '../../support/wait.js';
import { hasStatus, mount } from '../../support/widgets.js';

const hostErrors = [];
addEventListener('unhandledrejection', ({ reason }) => hostErrors.push(reason.stack ?? reason));
addEventListener('error', ({ message }) => hostErrors.push(message));
afterEach(() => expect(hostErrors).to.eql([]));

export const panelText = (panel, selector = '#panel') =>
  all(panel, selector)
    .map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim())
    .join(' | ');
export const shows = (panel, text) => until(() => panelText(panel).includes(text), `shows "${text}"`);

export async function set(panel, properties) {
  Object.assign(panel, properties);
  await panel.updateComplete;
}

/** Waits for scripts and files, and opens every fold. */
export async function openEverything(panel) {
  await until(() => {
    const closed = all(panel, 'details:not([open])');
    for (const details of closed) details.open = true;
    const isDrawn = all(panel, 'details').every((details) => details.children.length > 1);
    return closed.length === 0 && isDrawn && !/Loading/.test(panelText(panel));
  }, 'everything is open');
}

export const showPanel = async (inputs, status = 'ready') =>
  (await mount('<evidence-panel></evidence-panel>', { inputs, isShown: hasStatus(status) })).widget;

/** A backend that holds a document and its files, and the inputs that show it. */
export function serve(view, files = [], options = {}) {
  const byName = new Map(files.map(({ entry, bytes }) => [entry.file.split('/').at(-1), bytes]));
  const stored = storedFromDocument(utf8(JSON.stringify(view)), { service: 'Agent', instance: 'me', files: byName });
  const { endpoint, fetch, oap, requests } = sampleOap({ conversations: [stored], ...options });
  const inputs = { endpoint, fetch, service: 'Agent', conversationInstance: 'me', conversation: view.conversation };
  return { inputs, oap, fileRequests: () => requests.filter(({ route }) => route === 'files') };
}

export function stepsOf(view) {
  const flatten = (nodes = []) => nodes.flatMap((node) => [node, ...flatten(node.children)]);
  return flatten([...view.talks, ...(view.loose ?? [])]).filter(({ kind }) => kind !== 'talk' && kind !== 'run');
}

/**
 * A conversation with something for every tab.
 * @param say Applied to every string that comes from outside.
 */
export function story({ say = (text) => text, log = `${'ok a test\n'.repeat(900)}THE END` } = {}) {
  const at = Date.UTC(2026, 0, 1);
  const ref = (seq, row, block?) => ({ seq, row, block });
  const input = JSON.stringify({ [say('command')]: say('npm test') });
  const transcript = storedFile(1, 'transcript', [
    { model: say('model-a'), parts: [{ k: 'call', data: JSON.parse(input) }] },
    { parts: [{ k: 'result', text: say(log), bytes: log.length }] },
  ]);
  const request = (day, ...texts) =>
    JSON.stringify({
      model: say('model-a'),
      system: say(`Today is ${day}.`),
      tools: [{ name: say('Bash'), description: say('Runs a command') }],
      messages: texts.map((text) => ({ role: say('user'), content: say(text) })),
    });
  const response = JSON.stringify({
    content: [
      { type: 'text', text: say('All done') },
      { type: 'tool_use', name: say('Bash'), id: say('t'), input: JSON.parse(input) },
    ],
    stop_reason: say('end_turn'),
  });
  const bodies = storedFile(2, 'provider_body', [
    bodyRecord('a', request('Monday', 'Run the tests')),
    bodyRecord('b', request('Tuesday', 'Run the tests', 'Now fix them')),
    bodyRecord('c', response, undefined, { role: 'response' }),
  ]);
  const step = (id, kind, row, more) => ({ id, kind, stream: 'main', at: at + row * 1000, ref: ref(1, row), ...more });
  const starts = {
    type: 'starts',
    other: 'stream/child',
    dir: 'out',
    quality: 'strong_inference',
    via: say('its name'),
  };
  const tool = step('tool', 'tool', 1, {
    ref: ref(1, 1, 0),
    refs: [ref(1, 1, 0), ref(1, 2, 0)],
    name: say('Bash'),
    text: input,
    failed: true,
    result: say(log).slice(0, 2000),
    result_bytes: say(log).length,
    flags: [say('finished')],
    dropped: [{ what: say('signature'), bytes: 5, why: say('opaque') }],
    attrs: { [say('key')]: say('value'), mcp_server: say('docs') },
    edges: [starts],
  });
  const steps = [
    step('call-1', 'llm.call', 1, {
      usage: { in: 2, out: 40, cache_read: 1900 },
      provider_bodies: [{ role: 'request', ref: ref(2, 1) }],
      children: [tool],
    }),
    step('call-2', 'llm.call', 3, {
      provider_bodies: [
        { role: 'request', ref: ref(2, 2) },
        { role: 'response', ref: ref(2, 3) },
      ],
    }),
    step('hidden', 'context.injection', 4, { state: 'omitted', bytes: 900 }),
    step('thought', 'thinking', 5, { state: 'unavailable' }),
    step('derived', say('new.kind'), 6, { ref: undefined, state: say('odd') }),
  ];
  const answer = step('answer', 'agent.output', 7, { stream: 'child', text: say('Found it') });
  const talk = (id, stream, children) => ({ id, kind: 'talk', stream, at, label: say('A talk'), children });
  const record = {
    step: 'tool',
    time: '2026-01-01T00:00:02Z',
    captured_by: say('asz-plugin'),
    root: { path: say('/repo') },
  };
  const hunks = [{ old_start: 1, new_start: 1, lines: [`-${say('old')}`, `+${say('new')}`] }];
  const change = { path: say('a.go'), operation: say('modify'), diff: 'available', additions: 1, deletions: 1, hunks };
  const view = {
    format: 'asz.view',
    version: '1.0',
    conversation: 's',
    sessions: ['s'],
    head: { round: 1, digest: '' },
    summary: {
      title: say('Fix the tests'),
      state: 'incomplete',
      problems: [say('round 2 is missing')],
      steps: 7,
      from: at,
      to: at + 9000,
      withheld: { [say('system_prompt')]: 1 },
    },
    files: [transcript.entry, bodies.entry],
    streams: [
      { id: 'stream/main', name: 'main', role: 'main' },
      {
        id: 'stream/child',
        name: 'child',
        role: 'child',
        label: say('Searcher'),
        opened_by: [{ step: 'tool', quality: say('exact_unique') }],
      },
    ],
    talks: [talk('talk-1', 'main', steps), talk('talk-2', 'child', [answer])],
    unresolved: [
      { id: 'u', kind: say('tool_result'), ref: say('t9'), reason: say('no result arrived'), state: 'open' },
    ],
    workspace_changes: [
      {
        ...record,
        ref: ref(1, 2, 1),
        basis: say('tool_window'),
        changed_files: 1,
        changes: [change],
        gaps: [say('a folder')],
      },
    ],
    tool_executions: [
      { ...record, ref: ref(1, 2, 2), server: { name: say('Docs') }, outcome: say('failed'), duration_ms: 1500 },
    ],
  };
  return { view, files: [transcript, bodies] };
}
