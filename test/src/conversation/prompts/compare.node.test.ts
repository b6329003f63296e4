import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { compareRequests } from '../../../../src/conversation/prompts/compare.js';
import { readPrompt } from '../../../../src/conversation/prompts/shapes.js';

const read = (role, body) => readPrompt(role, JSON.stringify(body));
const compare = (before, after) => compareRequests(read('request', before), read('request', after));
const text = (value, more = {}) => ({ type: 'text', text: value, ...more });
const cached = { cache_control: { type: 'ephemeral' } };
const base = {
  model: 'a',
  system: [text('x-anthropic-billing-header: 1'), text('Today is Monday.')],
  tools: [{ name: 'Read' }, { name: 'Bash' }],
  messages: [{ role: 'user', content: 'hi' }],
};

describe('compareRequests', () => {
  it('ignores what moves on every call', () => {
    const changes = compare(base, {
      metadata: { user: 2 },
      model: 'a',
      system: [text('x-anthropic-billing-header: 2'), text('Today is Monday.', cached)],
      tools: [{ name: 'Read' }, { ...cached, name: 'Bash' }],
      messages: [
        { content: [text('hi', cached)], role: 'user' },
        { role: 'assistant', content: 'hello' },
      ],
    });
    assert.deepEqual(changes, {
      first: undefined,
      settings: [],
      tools: { added: [], removed: [], changed: [], reordered: false },
      systemChanged: false,
      messages: { kept: 1, replaced: 0, added: 1 },
    });
  });

  it('finds the first differing character', () => {
    const { first, settings } = compare(base, { ...base, model: 'b', system: 'Today is Tuesday.', messages: [] });
    assert.deepEqual(first, {
      section: 'system',
      index: 0,
      path: 'text',
      shared: 'Today is ',
      before: 'Monday.',
      after: 'Tuesday.',
    });
    assert.deepEqual(settings, ['model']);
  });

  it('puts tools first, and counts cache_control inside them', () => {
    const tools = [{ name: 'Bash', input_schema: cached }, { name: 'Read' }, { name: 'Grep' }];
    const changes = compare(base, { ...base, system: 'other', tools });
    assert.equal(changes.first.section, 'tools');
    assert.deepEqual(changes.tools, { added: ['Grep'], removed: [], changed: ['Bash'], reordered: true });
  });

  it('reports a rewritten history', () => {
    const said = (...texts) => ({ messages: texts.map((content) => ({ role: 'user', content })) });
    const { first, messages } = compare(said('a', 'b', 'c'), said('a', 'summary'));
    assert.deepEqual([first.index, first.path, first.after], [1, 'content[0].text', 'summary']);
    assert.deepEqual(messages, { kept: 1, replaced: 2, added: 1 });
  });

  it('does not compare a continued thread', () => {
    assert.equal(compare(base, { ...base, thread: { type: 'continue' } }), undefined);
  });
});

describe('readPrompt', () => {
  const message = (name, kwargs) => ({ lc: 1, type: 'constructor', id: ['langchain', name], kwargs });
  const reply = message('AIMessage', {
    type: 'ai',
    content: ['Looking.', { type: 'tool_use', id: 't', name: 'find', input: {} }],
    tool_calls: [{ id: 't', name: 'find', args: { q: 1 } }],
    response_metadata: { finish_reason: 'tool_calls' },
    usage_metadata: { input_tokens: 5 },
  });
  const replyBlocks = [text('Looking.'), { type: 'tool-use', id: 't', name: 'find', input: { q: 1 } }];

  it('reads a LangChain request, with each tool call once', () => {
    const result = { type: 'tool', content: 'no', tool_call_id: 't', status: 'error' };
    const { shape, messages } = read('request', {
      messages: [[message('HumanMessage', { content: 'Hi' }), reply, result, { type: 'chat', role: 'critic' }]],
    });
    assert.equal(shape, 'langchain');
    assert.deepEqual(
      messages.map(({ role }) => role),
      ['human', 'ai', 'tool', 'critic'],
    );
    assert.deepEqual(messages[1].blocks, replyBlocks);
    assert.deepEqual(messages[2].blocks, [{ type: 'tool-result', id: 't', blocks: [text('no')], failed: true }]);
  });

  it('reads a LangChain response', () => {
    assert.deepEqual(read('response', { generations: [[{ message: reply }]], llm_output: { model_name: 'm' } }), {
      kind: 'response',
      blocks: replyBlocks,
      model: 'm',
      stopReason: 'tool_calls',
      usage: { input_tokens: 5 },
    });
  });

  it('marks text that the runtime inserted', () => {
    const { messages } = read('request', { messages: [{ role: 'user', content: '<system-reminder>x' }] });
    assert.equal(messages[0].blocks[0].origin, 'injected');
  });

  it('leaves other bodies as text', () => {
    const deep = `{"messages":[{"content":${'['.repeat(9000)}${']'.repeat(9000)}}]}`;
    for (const body of ['<html>502', '{"choices":[]}', '{"messages":[[{}],[{}]]}', deep]) {
      assert.equal(readPrompt('request', body).kind, 'unknown');
    }
  });
});
