import assert from 'node:assert/strict';
import { test } from 'node:test';
import { highlightRanges } from '../../../../src/conversation/search/search-terms.js';
import { type Matches, searchSteps } from '../../../../src/conversation/search/search.js';
import { nextTask } from '../../../../src/async/scheduler.js';
import { documentOf, read, startReading, step, stream, talk } from '../../../support/small-documents.js';

const document = documentOf({
  streams: [stream('main'), stream('sub')],
  talks: [
    talk('t1', [
      step('message.external', 'ask', 1, { text: 'Überprüfe die ΟΔΟΣ\nand 配置文件' }),
      step('llm.call', 'call', 2, {
        children: [
          step('tool', 'grep', 3, {
            name: 'Grep',
            text: '{"pattern":"\\u003cdiv class=\\"a\\"","path":"C:\\\\new',
            result: 'a.b (1)',
          }),
          step('agent.call', 'spawn', 4, { name: 'Agent', failed: false }),
        ],
      }),
    ]),
    talk('t2', [step('tool', 'bash', 1, { stream: 'sub', name: 'Bash', failed: true, result: 'cafe\u0301' })]),
    talk('t3', [step('message.assistant', 'answer', 8, { text: 'axb' }), step('error.api', 'error', 9)]),
  ],
  loose: [step('epoch.boundary', 'reset', 6)],
});

const finished = (conversation, query) =>
  new Promise<Matches>((resolve) => {
    const matches = searchSteps(conversation, query, { onProgress: () => matches.done && resolve(matches) });
  });

for (const [query, expected] of [
  [{ search: 'üBERPRÜFE' }, ['ask']],
  [{ search: ' οδος and 配置 ' }, ['ask']],
  [{ search: 'CAFÉ' }, ['bash']],
  [{ search: '<div class="a"' }, ['grep']],
  [{ search: 'c:\\new' }, ['grep']],
  [{ search: 'a.b (' }, ['grep']],
  [{ search: 'a.b' }, ['grep']],
  [{ search: 'agent' }, ['spawn']],
  [{ search: 'rese' }, []],
  [{ search: 'reset' }, ['reset']],
  [{ search: 'nand' }, []],
  [{ search: 'stream' }, []],
  [{ only: 'failures' }, ['bash', 'error']],
  [{ only: 'messages' }, ['ask', 'answer']],
  [{ only: 'tools', search: 'ag' }, ['spawn']],
  [{ search: ' ' }, ['ask', 'call', 'grep', 'spawn', 'reset', 'bash', 'answer', 'error']],
]) {
  test(`finds ${JSON.stringify(query)}`, async () => {
    const conversation = await read(document);
    const matches = await finished(conversation, query);
    assert.deepEqual(
      matches.hits.map((hit) => conversation.idOf(hit)),
      expected,
    );
    assert.equal(matches.count, expected.length);
  });
}

test('next and previous start from any step and wrap around', async () => {
  const conversation = await read(document);
  const matches = await finished(conversation, { only: 'tools' });
  const from = (direction) =>
    ['none', 'call', 'grep', 'reset', 'bash'].map((id) =>
      conversation.idOf(matches[direction](conversation.indexOf(id))),
    );
  assert.deepEqual(from('next'), ['grep', 'grep', 'spawn', 'bash', 'grep']);
  assert.deepEqual(from('previous'), ['bash', 'bash', 'bash', 'spawn', 'spawn']);
  assert.equal((await finished(conversation, { search: 'absent' })).next(0), -1);
});

test('follows a conversation that is still being read, unless aborted', async () => {
  const json = JSON.stringify(document);
  const cut = json.indexOf('{"id":"t2"');
  const { conversation, send, close } = startReading();
  const controller = new AbortController();
  const aborted = searchSteps(conversation, { only: 'tools' }, { signal: controller.signal });
  const matches = searchSteps(conversation, { only: 'tools' });
  send(json.slice(0, cut));
  while (matches.count < 2 || aborted.count < 2) await nextTask();
  assert.equal(matches.done, false);
  controller.abort();
  send(json.slice(cut));
  close();
  while (!matches.done) await nextTask();
  assert.deepEqual([matches.count, aborted.count, aborted.done], [3, 2, false]);
});

test('ranges to highlight are indexes into the text as shown', () => {
  assert.deepEqual(highlightRanges('İ✅ Foo  bar foo\nBAR', 'foo bar'), [
    [3, 11],
    [12, 19],
  ]);
  assert.deepEqual(highlightRanges('text', ''), []);
});
