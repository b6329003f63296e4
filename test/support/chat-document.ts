import { documentOf, step, stream, talk } from './small-documents.js';

export const tool = (id, row, fields = {}) =>
  step('tool', id, row, { name: 'Bash', text: JSON.stringify({ command: `run ${id}` }), result: 'ok', ...fields });

const openedBy = (...ids) => ids.map((id) => ({ step: id, stream: 'main', talk: 't2', quality: 'exact_unique' }));
const inStream = (name, fields = {}) => ({ stream: name, ...fields });
const delegate = (id, row, description) =>
  step('agent.call', id, row, { name: 'Agent', text: JSON.stringify({ description }) });

/** Two talks with input typed mid-talk, a reset, and subagents with one opener, two and none. */
export const chatDocument = () =>
  documentOf({
    streams: [
      stream('main'),
      stream('helper', { label: 'Helper', parent: 'main', opened_by: openedBy('ask') }),
      stream('twin', { label: 'Twin', parent: 'main', opened_by: openedBy('maybe-1', 'maybe-2') }),
      stream('stray', { label: 'Stray' }),
    ],
    talks: [
      talk('t1', [
        step('message.external', 'input', 1, { text: 'Fix the build' }),
        step('context.injection', 'injected', 2, { text: '<system-reminder>be brief</system-reminder>' }),
        step('llm.call', 'call', 3, {
          usage: { in: 100, out: 20, cache_read: 5000, cache_write: 300 },
          children: [
            step('message.assistant', 'remark', 3, { text: 'Looking.' }),
            tool('broken', 4, { failed: true, result: '\x1b[31mÜberlauf\x1b[0m in parser' }),
          ],
        }),
        step('message.external', 'aside', 5, { text: 'And the docs' }),
        tool('edit', 6, {
          name: 'Edit',
          text: JSON.stringify({ file_path: 'a.ts', old_string: 'x', new_string: 'y' }),
        }),
        tool('mcp', 7, { name: 'mcp__my_docs__find', attrs: { mcp_server: 'my_docs', mcp_tool: 'find' } }),
        step('message.assistant', 'reply', 9, { text: 'It is **fixed**.' }),
      ]),
      talk('t2', [
        step('message.external', 'input-2', 10, { text: 'Review it' }),
        delegate('ask', 11, 'Check the parser'),
        delegate('maybe-1', 12, 'First guess'),
        delegate('maybe-2', 13, 'Second guess'),
        step('message.synthetic', 'made-up', 14, { text: 'Connection lost', flags: ['synthetic', 'error'] }),
      ]),
      talk(
        'h',
        [
          step('llm.call', 'helper-call', 20, inStream('helper', { usage: { in: 7, out: 70 } })),
          tool('helper-tool', 21, inStream('helper', { failed: true, result: 'überlauf again' })),
          step('message.assistant', 'helper-last', 22, inStream('helper', { text: 'All clear' })),
          step('agent.output', 'helper-output', 22, inStream('helper', { text: 'All clear' })),
        ],
        inStream('helper'),
      ),
      talk('w', [step('agent.output', 'twin-output', 23, inStream('twin', { text: 'Twin done' }))], inStream('twin')),
    ],
    loose: [
      step('epoch.boundary', 'reset', 8, { text: '{}' }),
      step('agent.output', 'stray-output', 24, inStream('stray', { text: 'Stray done' })),
    ],
    tool_executions: [
      { step: 'mcp', id: 'e1', server: { name: 'My Docs' }, outcome: 'returned', duration_ms: 1500, time: '' },
    ],
  });

/** Talks of `tools` calls each, named `tool-<talk>-<call>`, from talk number `from`. */
export function longDocument({ talks, tools, from = 0, ...fields }) {
  const talkOf = (n) => {
    const row = n * (tools + 2) + 1;
    return talk(`talk-${n}`, [
      step('message.external', `input-${n}`, row, { text: `Question ${n}` }),
      ...Array.from({ length: tools }, (_, call) => tool(`tool-${n}-${call}`, row + 1 + call)),
      step('message.assistant', `reply-${n}`, row + tools + 1, {
        text: `Answer ${n}\n\n${'word '.repeat((n % 5) * 40)}`,
      }),
    ]);
  };
  return documentOf({ talks: Array.from({ length: talks }, (_, n) => talkOf(from + n)), ...fields });
}
