import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { StepFlag } from '../../../../src/conversation/model/step-columns.js';
import { Lane } from '../../../../src/conversation/model/vocabulary.js';
import { WidgetError } from '../../../../src/widget-error.js';
import { sampleNames, SAMPLES_DIR } from '../../../support/serve-samples.js';
import { documentOf, read, START_MS, startReading, step, stream, talk } from '../../../support/small-documents.js';

const ids = (conversation, stream = 0) => conversation.stepsOf(stream).map((index) => conversation.idOf(index));
const withSteps = (...steps) => documentOf({ talks: [talk('t', steps, { label: 'Hello' })] });
const twoSteps = JSON.stringify(withSteps(step('tool', 'a', 1), step('tool', 'b', 2)));
const upToSecondStep = twoSteps.slice(0, twoSteps.indexOf('{"id":"b"'));

describe('while reading', () => {
  test('steps of an unfinished talk are reported though the network is silent', async () => {
    let progress = 0;
    const { conversation, reading, send, close } = startReading({ onProgress: () => progress++ });
    send(upToSecondStep);
    await conversation.progressed();
    assert.deepEqual([progress, ids(conversation), conversation.complete], [1, ['a'], false]);
    assert.equal(conversation.talkNode(0).label, 'Hello');
    assert.equal(conversation.indexOf('b'), -1);
    const { revision } = conversation;
    send(twoSteps.slice(upToSecondStep.length));
    close();
    await reading;
    assert.deepEqual(
      [ids(conversation), conversation.complete, conversation.bytesRead],
      [['a', 'b'], true, twoSteps.length],
    );
    assert.ok(conversation.revision > revision);
  });

  test('one huge chunk is still read in slices', async () => {
    const counts = new Set();
    const { conversation, reading, send, close } = startReading({
      onProgress: () => counts.add(conversation.stepCount),
    });
    send(withSteps(...Array.from({ length: 100_000 }, (_, row) => step('tool', `s${row}`, row))));
    close();
    await reading;
    assert.ok(counts.size > 3 && Math.min(...counts) < 1000, [...counts].join());
    assert.equal(conversation.idOf(conversation.indexOf('s99999')), 's99999');
  });

  test('a failed read keeps what came, and does not pass on its text', async () => {
    const { conversation, reading, send, fail } = startReading();
    send(upToSecondStep);
    await conversation.progressed();
    fail(new TypeError('https://user:secret@oap'));
    await assert.rejects(
      reading,
      (error: WidgetError) => error.code === 'cut-off' && !error.message.includes('secret'),
    );
    assert.deepEqual([ids(conversation), conversation.complete, conversation.ended], [['a'], false, true]);
  });

  test('a WidgetError from the stream is passed on', async () => {
    const { reading, fail } = startReading();
    const stalled = new WidgetError('stalled', () => 'Stalled');
    fail(stalled);
    await assert.rejects(reading, (error) => error === stalled);
  });

  test('aborting cancels a silent stream', async () => {
    const controller = new AbortController();
    const { conversation, reading, send, source } = startReading({ signal: controller.signal });
    send(upToSecondStep);
    await conversation.progressed();
    controller.abort();
    await assert.rejects(reading, { name: 'AbortError' });
    assert.ok(source.cancelled);
  });
});

describe('refusals name the cause', () => {
  const nested = (depth) =>
    JSON.stringify(documentOf()).replace(/}$/, `,"x":${'['.repeat(depth)}${']'.repeat(depth)}}`);
  const cases = [
    ['nothing', '', 'cut-off'],
    ['YAML', 'format: asz.view\nversion: "1.0"\n', 'yaml'],
    ['YAML with a marker', '---\nformat: asz.view\n', 'yaml'],
    ['a login page', '\n<!doctype html><title>Sign in</title>', 'login-page'],
    ['UTF-16', Buffer.from(`\ufeff${twoSteps}`, 'utf16le'), 'not-utf-8'],
    ['Windows-1252', Buffer.from(twoSteps.replace('Hello', 'Café'), 'latin1'), 'not-utf-8'],
    ['gzip', gzipSync(twoSteps), 'not-utf-8'],
    ['a list', '[1, 2]', 'not-a-conversation'],
    ['an empty object', '{}', 'not-a-conversation'],
    ['a list after blank lines', `${'\n'.repeat(100)}[${twoSteps}]`, 'not-a-conversation'],
    ['plain text', 'Bad Gateway', 'not-a-conversation'],
    ['other JSON with a version', { name: 'x', version: '2.0.0' }, 'not-a-conversation'],
    ['another format', documentOf({ format: 'asz.files' }), 'not-a-conversation'],
    ['version 2.0', documentOf({ version: '2.0' }), 'unsupported-version'],
    ['version 10.1, given first', { version: '10.1', format: 'asz.view' }, 'unsupported-version'],
    ['two documents', twoSteps + twoSteps, 'damaged'],
    ['257 levels', nested(256), 'too-deep'],
  ];
  for (const [name, content, code] of cases) {
    test(name, async () => {
      await assert.rejects(read(content), { code });
      await assert.rejects(read(content, [1]), { code });
    });
  }

  test('256 levels and version 1.7 open', async () => {
    assert.ok((await read(nested(255))).complete);
    assert.ok((await read(documentOf({ version: '1.7' }))).complete);
  });

  for (const [name, opening, filler] of [
    ['one endless string', '"x":"', 'a'],
    ['endless tiny steps', '"talks":[{"children":[', '{},'],
    ['endless tiny streams', '"streams":[', '{},'],
  ]) {
    test(`${name}: refused within a 256 MB heap`, () => {
      const script = `
        import { Conversation } from './src/conversation/model/conversation.js';
        import { readConversation } from './src/conversation/reader/read.js';
        const chunk = Buffer.from(${JSON.stringify(filler)}.repeat(2 ** 20));
        const body = new ReadableStream({
          start: (queue) => queue.enqueue(Buffer.from('{"summary":{},"sessions":[],"streams":[],${opening}')),
          pull: (queue) => queue.enqueue(chunk),
        });
        await readConversation(body, new Conversation()).catch((error) => console.log(error.code));`;
      const flags = ['--max-old-space-size=256', '--import', 'tsx', '--input-type=module', '--eval', script];
      assert.equal(spawnSync(process.execPath, flags, { encoding: 'utf8' }).stdout, 'too-large\n');
    });
  }
});

describe('odd but real content', () => {
  test('the oldest generation, with no steps', async () => {
    const conversation = await read({ format: 'asz.view', version: '1.0', summary: { title: 'Old' }, talks: [] });
    const { changes, withheld, problems, title } = conversation.summary;
    assert.deepEqual([changes, withheld, problems, title, conversation.stepCount], [0, {}, [], 'Old', 0]);
  });

  test('loose steps are merged by position, whatever their times', async () => {
    const document = withSteps(step('tool', 'a', 1), step('tool', 'c', 5, { at: START_MS - 9 }));
    document.loose = [step('epoch.boundary', 'b', 3)];
    assert.deepEqual(ids(await read(document)), ['a', 'b', 'c']);
  });

  test('a step without a position stays where it was written', async () => {
    const document = withSteps(step('tool', 'a', 4), { id: 'b', kind: 'history.change', at: 0 }, step('tool', 'c', 5));
    assert.deepEqual(ids(await read(document)), ['a', 'b', 'c']);
  });

  test('untimed steps are placed by their neighbours, and an untimed stream by its opener', async () => {
    const bare = (id, row, fields = {}) => step('tool', id, row, { at: 0, ...fields });
    const document = withSteps(bare('a', 1), step('tool', 'b', 2), bare('c', 3), step('agent.call', 'd', 9));
    document.streams.push(stream('sub', { opened_by: [{ step: 'd', stream: 'main' }] }));
    document.talks.push(talk('u', [bare('e', 1, { stream: 'sub' })]));
    const conversation = await read(document);
    assert.deepEqual(
      [...conversation.steps.timeMs.subarray(0, 5)].map((ms) => ms - START_MS),
      [1999, 2000, 2001, 9000, 9000],
    );
    assert.deepEqual(
      [0, 1].map((index) => conversation.is(index, StepFlag.untimed)),
      [true, false],
    );
    assert.deepEqual([conversation.openersOf(1), conversation.streamsOpenedBy(3)], [[3], [1]]);
  });

  test('with no times at all, times only give the order', async () => {
    const conversation = await read(withSteps(step('tool', 'a', 1, { at: 0 }), step('tool', 'b', 2, { at: 0 })));
    assert.equal(conversation.hasTimes, false);
    assert.ok(conversation.steps.timeMs[0] < conversation.steps.timeMs[1]);
  });

  test('fields of the wrong type are emptied or left out', async () => {
    const wrong = { at: '<b>', text: 7, failed: 'yes', flags: ['ok', 3], refs: {}, attrs: null, bytes: '1', usage: [] };
    const conversation = await read(withSteps({ id: 'a', kind: 'tool', ref: { seq: 'x', row: 2 }, ...wrong }));
    assert.deepEqual(conversation.node(0), { id: 'a', kind: 'tool', at: 0, ref: { seq: 0, row: 2 }, flags: ['ok'] });
    assert.equal(conversation.is(0, StepFlag.failed), false);
  });

  test('a token count that is no count makes the usage unknown, never zero', async () => {
    const calls = ['5', -5, 0.5, 2 ** 32, [5], true].map((out, row) =>
      step('llm.call', 'a', row, { usage: { out, in: 1 } }),
    );
    const conversation = await read(withSteps(...calls, step('llm.call', 'b', 9, { usage: { out: 5, tier: 'x' } })));
    assert.deepEqual(
      calls.map((_, index) => conversation.usageOf(index)),
      calls.map(() => undefined),
    );
    assert.equal(conversation.usageOf(calls.length).out, 5);
  });

  test('lanes follow kinds, and MCP follows the attribute, not the name', async () => {
    const conversation = await read(
      withSteps(
        step('tool', 'a', 1, { name: 'mcp__a__b__c' }),
        step('tool', 'b', 2, { attrs: { mcp_server: 'docs' } }),
        step('constructor', 'c', 3),
      ),
    );
    assert.deepEqual([...conversation.steps.lane.subarray(0, 3)], [Lane.tools, Lane.mcp, Lane.notices]);
  });

  test('a stream that is not listed is added', async () => {
    const conversation = await read(withSteps(step('tool', 'a', 1, { stream: 'lost' })));
    assert.deepEqual(ids(conversation, conversation.streamNamed('lost')), ['a']);
  });

  test('a 5 MB line of right-to-left text', async () => {
    const line = `+${'שלום '.repeat(560_000)}`;
    const document = withSteps(step('tool', 'a', 1));
    document.workspace_changes = [{ step: 'a', changes: [{ path: 'a', hunks: [{ lines: [line] }] }] }];
    const conversation = await read(document, [65_537]);
    assert.ok(conversation.changes.of(0)[0].changes[0].hunks[0].lines[0] === line);
  });
});

for (const name of sampleNames()) {
  test(`the public sample ${name} opens with all its steps`, async () => {
    const bytes = readFileSync(join(SAMPLES_DIR, name, 'view.json'));
    const { summary, tool_executions = [], workspace_changes = [] } = JSON.parse(bytes.toString());
    const conversation = await read(bytes, [1000]);
    assert.deepEqual(
      [conversation.stepCount, conversation.talks.length, conversation.streams.length],
      [summary.steps, summary.talks, summary.streams],
    );
    assert.deepEqual([...conversation.executions], tool_executions);
    assert.deepEqual([...conversation.changes], workspace_changes);
  });
}

test('a file in another encoding is never verified, while a replacement character that was really written is kept', async () => {
  const { conversation, reading, send, close } = startReading();
  send(Buffer.from(JSON.stringify(withSteps(step('tool', 'a', 1, { text: 'Größe' }))), 'latin1'));
  close();
  await assert.rejects(reading, { code: 'not-utf-8' });
  assert.notEqual(conversation.state, 'verified');
  const clean = await read(withSteps(step('tool', 'a', 1, { text: 'Größe \ufffd' })), [1]);
  assert.deepEqual([clean.textOf(0), clean.state], ['Größe \ufffd', 'verified']);
});

test('a stand-in reply is a failure only if it reports an error', async () => {
  const conversation = await read(
    withSteps(
      step('message.synthetic', 'quiet', 1, { flags: ['synthetic', 'finished'] }),
      step('message.synthetic', 'lost', 2, { flags: ['synthetic', 'error'] }),
      step('message.assistant', 'flagged', 3, { flags: ['error', 'synthetic'] }),
      step('agent.output', 'same-record', 3, { flags: ['error', 'synthetic'] }),
      step('error.api', 'provider', 4),
    ),
  );
  const failures = ids(conversation).filter((id) => conversation.is(conversation.indexOf(id), StepFlag.failure));
  assert.deepEqual(failures, ['lost', 'flagged', 'provider']);
});
