import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CONVERSATIONS, sampleConversations, STEPS } from '../../../../demo/sample-oap/conversations/index.js';
import { open, sha } from './protocol.js';

const DAY_MS = 86_400_000;
const nowMs = Date.UTC(2026, 5, 10, 15);
const all = sampleConversations({ seed: 11, nowMs });
const find = (id, list = all) => list.find(({ row }) => row.conversation === id)!;
const distinct = (list) => [...new Set(list)].sort();
const bodyFiles = (view) => view.files.filter(({ kind }) => kind === 'provider_body');

test('every conversation follows the protocol, and its row agrees with it', () => {
  for (const stored of all) {
    const { view, steps } = open(stored);
    const { row } = stored;
    for (const key of ['title', 'talks', 'steps', 'streams', 'segments', 'unresolved', 'from', 'to']) {
      assert.equal(row[key], view.summary[key]);
    }
    assert.equal(row.round, view.head.round);
    assert.match(row.title!, /\(sample\)$/);
    if (stored.service === 'Kiro') continue;
    assert.equal(row.changes, view.summary.changes);
    assert.equal(row.llmCalls, view.summary.kinds['llm.call']);
    assert.equal(row.subagents, view.talks.filter(({ child }) => child).length);
    assert.equal(row.bashRuns, steps.filter(({ name }) => name === 'Bash').length);
  }
});

test('for any seed the ids stay, nothing lies in the future, and most ended within a day', () => {
  const idsOf = (list) => list.map(({ instance, row }) => `${instance}/${row.conversation}`);
  for (const seed of [1, 2, 3]) {
    const list = sampleConversations({ seed, nowMs });
    assert.deepEqual(idsOf(list), idsOf(all));
    assert.ok(list.every(({ row }) => row.to <= nowMs));
    const recent = list.filter(({ row }) => row.to > nowMs - DAY_MS).length;
    assert.ok(recent > list.length / 2 && recent < list.length);
    for (const [name, ids] of Object.entries(STEPS)) {
      const text = Buffer.from(find(CONVERSATIONS[name], list).view()).toString();
      for (const id of Object.values(ids)) assert.ok(text.includes(`{"id":"${id}"`), id);
    }
  }
  assert.equal(distinct(idsOf(all)).length, all.length);
});

test('the seed decides the bytes', () => {
  const digest = (seed) => sha(sampleConversations({ seed, nowMs })[0].view());
  assert.equal(digest(11), sha(all[0].view()));
  assert.notEqual(digest(12), digest(11));
});

test('the showcase has one of nearly everything', () => {
  const { view, steps, step, bodies, bodiesOf } = open(find(CONVERSATIONS.showcase));
  assert.ok(steps.length >= 200 && steps.length <= 400);
  assert.deepEqual(
    distinct(steps.map(({ kind }) => kind)),
    `agent.call agent.launch_ack agent.output context.injection control.command control.notice epoch.boundary
    epoch.summary error.api history.change llm.call message.assistant message.external message.synthetic
    runtime.notification thinking tool turn.duration`.split(/\s+/),
  );
  assert.deepEqual(
    view.loose.map(({ kind }) => kind),
    ['epoch.boundary', 'epoch.summary'],
  );
  assert.deepEqual(distinct(view.streams.map(({ role }) => role)), ['auxiliary', 'child', 'main']);
  assert.deepEqual(distinct(view.streams.slice(1).map(({ opened_by }) => opened_by.length)), [0, 1, 2]);
  assert.ok(view.streams.some(({ parent }) => parent && parent !== 'main'));
  assert.deepEqual(distinct(view.tool_executions.map(({ outcome }) => outcome)), ['failed', 'interrupted', 'returned']);
  assert.ok(step(STEPS.showcase.failedTest).result_bytes > 2000);

  const changes = view.workspace_changes;
  const producers = changes.filter(({ step }) => step === STEPS.showcase.edit).map(({ captured_by }) => captured_by);
  assert.deepEqual(producers, ['claude-code', 'asz-plugin']);
  assert.deepEqual(
    changes.filter((one) => !one.changes?.length).map((one) => [one.basis, one.changed_files]),
    [
      ['skipped_read_only', null],
      ['tool_window', 0],
      ['tool_window', null],
      ['tool_window', 1284],
    ],
  );

  const segments = [...bodies.values()].flatMap(({ manifest }) => manifest.segments.flatMap(Object.keys));
  assert.deepEqual(distinct(segments), ['copy', 'lit', 'part', 'piece']);
  assert.ok(bodyFiles(view).length > 1);
  const call = step(STEPS.showcase.changedHistory);
  const [[before], [after]] = [step(call.attrs.history_from), call].map(bodiesOf);
  const plain = (message) => JSON.stringify(message, (key, value) => (key === 'cache_control' ? undefined : value));
  const changed = before.messages.filter((message, index) => plain(message) !== plain(after.messages[index])).length;
  const { attrs } = steps.find(({ kind }) => kind === 'history.change');
  assert.deepEqual([attrs.to_call, attrs.changed, attrs.kept], [call.id, changed, before.messages.length - changed]);
});

test('lunch costs 300,000 tokens, and a subagent repeats a failing command', () => {
  const { steps, step, bodiesOf } = open(find(CONVERSATIONS.cacheMiss));
  const call = step(STEPS.cacheMiss.rewrite);
  const previous = step(call.attrs.history_from);
  assert.equal(call.usage.cache_read, undefined);
  assert.equal(Math.round(call.usage.cache_write / 10_000), 30);
  assert.ok(previous.usage.cache_read > 280_000 && call.at - previous.at > 3_600_000);
  assert.notDeepEqual(bodiesOf(call)[0].system, bodiesOf(previous)[0].system);
  const first = step(STEPS.cacheMiss.loopStart);
  const tools = steps.filter(({ stream, kind }) => stream === first.stream && kind === 'tool');
  assert.deepEqual(
    tools.map(({ text, failed }) => [text, failed]),
    Array(9).fill([first.text, true]),
  );
});

test('the large ones are as large as they claim', () => {
  const large = find(CONVERSATIONS.large);
  assert.equal(Math.round(large.view().length / 4e6), 5);
  assert.equal(Math.round(large.row.steps / 2000), 8);
  assert.equal(Math.round((large.row.to - large.row.from) / DAY_MS), 5);
  const { view, step } = open(find(CONVERSATIONS.bigResult));
  assert.ok(step(STEPS.bigResult.result).result_bytes > 5e6);
  assert.ok(bodyFiles(view).reduce((total, { bytes }) => total + bytes, 0) > 4 * 2 ** 20);
});

test('LangChain counts cached tokens inside `in`, and Kiro reports no calls', () => {
  const { steps, bodiesOf } = open(find(CONVERSATIONS.langChain));
  const call = steps.findLast(({ usage }) => usage);
  const [request, response] = bodiesOf(call);
  assert.ok(call.usage.in > call.usage.cache_read + call.usage.cache_write);
  assert.deepEqual(distinct(request.messages[0].map(({ kwargs }) => kwargs.type)), ['ai', 'human', 'system', 'tool']);
  assert.equal(response.generations[0][0].message.kwargs.usage_metadata.input_tokens, call.usage.in);

  const kiro = find(CONVERSATIONS.kiro);
  assert.deepEqual(distinct(open(kiro).steps.map(({ kind }) => kind)), [
    'message.assistant',
    'message.external',
    'tool',
  ]);
  assert.deepEqual([kiro.service, kiro.row.llmCalls, kiro.row.changes], ['Kiro', null, null]);
});

test('expired files leave problems, bare nodes and prompts that cannot be rebuilt', () => {
  const stored = find(CONVERSATIONS.incomplete);
  const { view, steps, bodiesOf } = open(stored);
  assert.equal(view.summary.state, 'incomplete');
  assert.equal(view.summary.problems[0], 'round 1: landed file seq 1 is missing');
  assert.equal(stored.file(view.conversation, 1), undefined);
  const bare = steps.filter(({ at }) => at === 0);
  assert.ok(bare.length > 0 && bare.every(({ text, state, name }) => !text && !state && !name));
  assert.deepEqual(distinct(view.unresolved.map(({ state }) => state)), ['open', 'resolved']);
  assert.equal(bodiesOf(steps.findLast(({ at, usage }) => at && usage))[0], undefined);
});

test('withheld material is in neither the document nor the files', () => {
  const { view, steps, files, bodiesOf } = open(find(CONVERSATIONS.withheld));
  const { captured_prompts, withheld } = view.summary;
  assert.deepEqual(withheld, { provider_bodies: captured_prompts, system_prompt: 1, tool_schemas: 1 });
  assert.equal(steps.filter(({ state }) => state === 'omitted').length, 2);
  assert.doesNotMatch(JSON.stringify([view, [...files.values()]]), /You are a coding agent|input_schema/);
  assert.equal(bodiesOf(steps.find(({ usage }) => usage))[0].system[0].text, '[withheld: system_prompt]');
});

test('two senders hold different lengths of one conversation', () => {
  const [first, second] = all.filter(({ row }) => row.conversation === CONVERSATIONS.twoSenders);
  assert.notEqual(first.instance, second.instance);
  assert.ok(second.row.steps > first.row.steps);
});
