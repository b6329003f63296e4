import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { cacheMisses } from '../../../../src/conversation/insights/cache-misses.js';
import { contextHistory } from '../../../../src/conversation/insights/context.js';
import { missFacts } from '../../../../src/conversation/insights/miss-facts.js';
import { rankParts } from '../../../../src/conversation/insights/rankings.js';
import { tokenTotals } from '../../../../src/conversation/insights/tokens.js';
import { toolUse } from '../../../../src/conversation/insights/tools.js';
import { documentOf, read, step, stream, talk } from '../../../support/small-documents.js';

const call = (id, row, usage, fields = {}) => step('llm.call', id, row, { usage, ...fields });
const withSteps = (steps, fields = {}) => read(documentOf({ talks: [talk('t', steps)], ...fields }));

describe('totals', () => {
  const calls = [
    call('a', 1, { in: 1000, out: 5, cache_read: 900, cache_write: 60 }),
    call('b', 2, undefined),
    call('c', 3, {}),
  ];
  const counts = { reportedCalls: 1, unreportedCalls: 2, unfinishedCalls: 0, pricedCalls: 0 };
  const rest = { out: 5, cache_read: 900, cache_write: 60, ...counts, costUsd: 0, firstCall: 0 };

  test('take empty usage for none', async () => {
    assert.deepEqual(tokenTotals(await withSteps(calls)).total, { in: 1000, ...rest });
  });

  test("count LangChain's cached tokens once", async () => {
    assert.deepEqual(tokenTotals(await withSteps(calls, { sessions: ['ls-7'] })).total, { in: 40, ...rest });
  });
});

describe('a call that never happened', () => {
  for (const usage of [{}, { in: 0, out: 0, cache_read: 0, cache_write: 0 }, undefined]) {
    test(`is not counted or compared, with usage ${JSON.stringify(usage)}`, async () => {
      const conversation = await withSteps([
        call('before', 1, { in: 5, cache_read: 80_000 }),
        step('message.external', 'prompt', 2, { bytes: 4 }),
        call('never', 3, usage, { children: [step('message.synthetic', 'limit', 3, { bytes: 40 })] }),
        call('after', 7201, { in: 5, cache_write: 80_500 }),
      ]);
      const { reportedCalls, unreportedCalls } = tokenTotals(conversation).total;
      assert.deepEqual([reportedCalls, unreportedCalls], [2, 0]);
      assert.deepEqual(
        cacheMisses(conversation).map((miss) => [
          conversation.idOf(miss.step),
          miss.kind,
          missFacts(conversation, miss).idleMs,
        ]),
        [['after', 'rewrite', 7_200_000]],
      );
      const { tokens, jumps } = contextHistory(conversation, 0);
      assert.deepEqual(tokens, [80_005, 80_505]);
      assert.deepEqual(
        jumps.map((jump) => [conversation.idOf(jump.step), jump.addedTokens]),
        [['prompt', 500]],
      );
    });
  }
});

test('idle time ends at a call that reported no usage', async () => {
  const cold = { cache_write: 9000 };
  const conversation = await withSteps([call('a', 1, cold), call('lost', 3600, undefined), call('b', 3605, cold)]);
  assert.equal(missFacts(conversation, cacheMisses(conversation)[0]).idleMs, 5000);
});

describe('cache misses', () => {
  for (const [name, before, after, expected] of [
    ['exactly half is a hit', { cache_read: 1000, cache_write: 1000 }, { cache_read: 1000 }, []],
    ['just under half is a miss', { cache_write: 2000 }, { cache_read: 999, cache_write: 1 }, ['rewrite']],
    ['a context under half is a restart', { cache_write: 2000 }, { cache_read: 999 }, ['restart']],
    ['1,023 cached tokens are too few', { in: 5000, cache_write: 1023 }, { in: 6000 }, []],
    ['1,024 are enough', { cache_write: 1024 }, { in: 6000 }, ['rewrite']],
  ]) {
    test(name, async () => {
      const conversation = await withSteps([call('a', 1, before), call('lost', 2, undefined), call('b', 3, after)]);
      assert.deepEqual(
        cacheMisses(conversation).map(({ kind }) => kind),
        expected,
      );
    });
  }

  test('go by position within one stream, and come with their facts', async () => {
    const cold = { cache_write: 9000 };
    const provider_bodies = [{ role: 'request', ref: { seq: 2, row: 1 } }];
    const conversation = await withSteps(
      [
        call('b', 3601, cold, { provider_bodies, attrs: { history: 'changed', system_changed: 'yes' } }),
        call('other', 2, cold, { stream: 'sub' }),
        call('a', 1, cold, { provider_bodies }),
        call('c', 3700, { cache_write: 100 }, { at: 0, attrs: { history: 'kept', system_changed: 'no' } }),
      ],
      { loose: [step('epoch.boundary', 'reset', 3650)] },
    );
    assert.deepEqual(
      cacheMisses(conversation).map((miss) => [conversation.idOf(miss.step), miss.kind, missFacts(conversation, miss)]),
      [
        [
          'b',
          'rewrite',
          { idleMs: 3_600_000, contextReset: false, historyChanged: true, systemChanged: true, hasPrompts: true },
        ],
        [
          'c',
          'restart',
          { idleMs: null, contextReset: true, historyChanged: false, systemChanged: false, hasPrompts: false },
        ],
      ],
    );
  });
});

describe('rankings', async () => {
  const openedBy = (...openers) => ({ opened_by: openers.map(([step, stream]) => ({ step, stream })) });
  const child = (name, out, ...more) =>
    talk(name, [call(`${name}/call`, 1, { out }, { stream: name }), ...more], { stream: name });
  const conversation = await read(
    documentOf({
      streams: [
        stream('main'),
        stream('grandchild', openedBy(['spawn-again', 'child'])),
        stream('child', openedBy(['spawn', 'main'])),
        stream('helper', { role: 'auxiliary', ...openedBy(['fetch', 'main']) }),
        stream('disputed', openedBy(['spawn', 'main'], ['fetch', 'main'])),
        stream('ping', { parent: 'pong' }),
        stream('pong', { parent: 'ping' }),
      ],
      talks: [
        talk('first', [call('one', 1, { out: 1, cache_read: 5000 }, { children: [step('agent.call', 'spawn', 2)] })]),
        talk('second', [call('two', 3, { out: 2 }), step('tool', 'fetch', 4)]),
        child('child', 4, step('agent.call', 'spawn-again', 2, { stream: 'child' })),
        child('grandchild', 8),
        child('helper', 16),
        child('disputed', 32),
        child('ping', 64),
        child('pong', 128),
      ],
      loose: [call('stray', 9, { out: 256 })],
    }),
  );
  const ranked = (grouping, measure = 'fresh') =>
    rankParts(conversation, grouping, measure).map(({ step, tally }) => `${conversation.idOf(step)} ${tally.out}`);

  test('a talk includes what it started, unless the opener is disputed', () => {
    assert.deepEqual(ranked('talks'), [
      'stray 256',
      'pong/call 128',
      'ping/call 64',
      'disputed/call 32',
      'two 18',
      'one 13',
    ]);
  });

  test('a subagent includes what it started, and a cycle is counted once', () => {
    assert.deepEqual(ranked('subagents'), ['one 275', 'pong/call 192', 'disputed/call 32', 'child/call 12']);
  });

  test('cache reads count only when picked', () => {
    assert.deepEqual([ranked('calls')[0], ranked('calls', 'cache_read')[0]], ['stray 256', 'one 1']);
  });
});

test('the context marks resets, and its jumps lead to the largest step before them', async () => {
  const conversation = await withSteps(
    [
      call('a', 1, { in: 100 }),
      step('tool', 'small', 2, { bytes: 500, result_bytes: 10 }),
      step('tool', 'big', 3, { bytes: 10, result_bytes: 90_000 }),
      call('b', 4, { in: 10, cache_read: 100, cache_write: 30_000, out: 7 }),
      call('c', 6, { in: 50 }),
      call('d', 7, { in: 70 }),
    ],
    { loose: [step('epoch.boundary', 'reset', 5)] },
  );
  const { tokens, resets, jumps } = contextHistory(conversation, 0);
  assert.deepEqual([tokens, resets], [[100, 30_110, 50, 70], [2]]);
  assert.deepEqual(
    jumps.map(({ step, addedTokens }) => [conversation.idOf(step), addedTokens]),
    [
      ['big', 30_010],
      ['d', 20],
    ],
  );
});

describe('tools', () => {
  const tools = (...calls) =>
    withSteps(
      calls.flatMap((fields, row) => [
        call(`c${row}`, 2 * row, {}),
        step('tool', `t${row}`, 2 * row + 1, { name: 'Bash', ...fields }),
      ]),
    );

  test('are totalled, and timed only where the time is known', async () => {
    const conversation = await tools(
      { request_to_result_ms: 900, result_bytes: 5 },
      { request_to_result_join: 'exact_unique', failed: true, result_bytes: 7 },
      { request_to_result_ms: 100, failed: false },
      { request_to_result_ms: 200 },
      {},
      { name: 'Read' },
    );
    const [failing, reading] = ['t1', 't5'].map((id) => conversation.indexOf(id));
    assert.deepEqual(toolUse(conversation).tools, [
      { name: 'Bash', calls: 5, failures: 1, resultBytes: 12, medianMs: 150, slowestMs: 900, step: failing },
      { name: 'Read', calls: 1, failures: 0, resultBytes: 0, medianMs: null, slowestMs: null, step: reading },
    ]);
  });

  const same = { text: '{"command":"make"}', bytes: 18 };
  for (const [name, calls, expected] of [
    ['four in a row', [{ text: 'ls' }, same, { ...same, failed: true }, same, same], [['t1', 4, 1]]],
    ['two, another, two', [same, same, { text: 'ls' }, same, same], []],
    ['another tool', [same, { ...same, name: 'Read' }, same], []],
    ['equal previews of different inputs', [same, { ...same, bytes: 9000 }, same], []],
    ['unknown inputs', [{}, {}, {}], []],
    ['different streams', [same, { ...same, stream: 'sub' }, same], []],
  ]) {
    test(`loops: ${name}`, async () => {
      const conversation = await tools(...calls);
      assert.deepEqual(
        toolUse(conversation).loops.map(({ step, calls, failures }) => [conversation.idOf(step), calls, failures]),
        expected,
      );
    });
  }
});
