import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { FileLoader } from '../../../../src/conversation/files/file-loader.js';
import { compareCalls } from '../../../../src/conversation/prompts/call-changes.js';
import { HistoryReader } from '../../../../src/conversation/prompts/history.js';
import { markBody, pairEntries } from '../../../../src/conversation/prompts/marks.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';
import { bodyRecord, sourceOf, storedFile } from '../../../support/stored-files.js';

const loaderOf = (source) => new FileLoader(source, { signal: new AbortController().signal });
const entry = (text) => ({ digest: Buffer.from(text).toString('hex').padEnd(16, '0') });
const message = (text) => ({ role: text.startsWith('re ') ? 'assistant' : 'user', content: text });

/** Calls named a, b, c…, each of which is answered with "re " and its name. */
async function conversationOf(calls, hasDigests = true) {
  const digests = (fields) => (hasDigests ? { history_form: 'claude-code/1', ...fields } : {});
  const names = calls.map((_, index) => 'abcdef'[index]);
  const records = calls.flatMap(({ says, continues, tool = 'Bash', list }, index) => {
    const name = names[index];
    const start = continues
      ? { thread: { type: 'continue', previous_message_id: `msg-${continues}` } }
      : { thread: { type: 'create' }, system: 'Be brief.', tools: [{ name: tool }] };
    const reply = JSON.stringify({ role: 'assistant', content: [{ type: 'text', text: `re ${name}` }] });
    return [
      bodyRecord(
        name,
        JSON.stringify({ ...start, messages: says.map(message) }),
        undefined,
        digests({ messages: list ?? { entries: says.map(entry) } }),
      ),
      bodyRecord(`${name}.response`, reply, undefined, {
        role: 'response',
        call: `msg-${name}`,
        ...digests({ reply: entry(`re ${name}`) }),
      }),
    ];
  });
  const steps = calls.map(({ attrs }, index) =>
    step('llm.call', names[index], index + 1, {
      attrs,
      provider_bodies: ['request', 'response'].map((role, at) => ({ role, ref: { seq: 2, row: 2 * index + at + 1 } })),
    }),
  );
  const conversation = await read(documentOf({ talks: [talk('t', steps)] }));
  const loader = loaderOf(sourceOf([storedFile(2, 'provider_body', records)]));
  const node = (id) => conversation.node(conversation.indexOf(id));
  return async (from, to) => {
    const { changes, messages } = await compareCalls(loader, node(from), node(to), conversation);
    return {
      changes,
      marks: messages?.map(({ place, mark, message }) => `${place} ${mark} ${message.blocks[0].text}`),
    };
  };
}

const THREAD = [
  { says: ['one'], attrs: { history: 'first', history_messages: 1 } },
  { says: ['two'], continues: 'a', attrs: { history: 'kept', history_messages: 3 } },
  { says: ['three'], continues: 'b', attrs: { history: 'kept', history_messages: 5 } },
];

test('a continued thread adds the previous reply and its own messages', async () => {
  const { changes, marks } = await (await conversationOf(THREAD))('b', 'c');
  assert.deepEqual(marks, ['3 added re b', '4 added three']);
  assert.deepEqual([changes.first, changes.settings], [undefined, []]);
  assert.deepEqual(changes.messages, { kept: 3, replaced: 0, added: 2 });
});

for (const hasDigests of [true, false]) {
  test(`a new thread is compared with all of the old one, ${hasDigests ? 'with' : 'without'} digests`, async () => {
    const list = { base: 'a', keep: 1, add: ['re a', '2', 're b'].map(entry) };
    const calls = [...THREAD, { says: ['one', 're a', '2', 're b'], tool: 'Read', list }];
    const compare = await conversationOf(
      hasDigests ? calls : calls.map((call) => ({ ...call, attrs: {} })),
      hasDigests,
    );
    const { changes, marks } = await compare('c', 'd');
    assert.deepEqual(marks, [
      '0 kept one',
      '1 kept re a',
      '2 added 2',
      '3 kept re b',
      '2 dropped two',
      '4 dropped three',
    ]);
    assert.deepEqual([changes.tools.added, changes.tools.removed], [['Read'], ['Bash']]);
  });
}

test('a thread can go on from an older call than the previous one', async () => {
  const compare = await conversationOf([...THREAD, { says: ['again'], continues: 'a', attrs: { history: 'changed' } }]);
  const { changes, marks } = await compare('b', 'd');
  assert.deepEqual(marks, ['0 kept one', '1 kept re a', '2 added again', '2 dropped two']);
  assert.deepEqual([changes.first.before, changes.first.after], ['two', 'again']);
});

test('nothing is marked if the history is unknown, or the sender did not compare it', async () => {
  const compare = await conversationOf([
    THREAD[0],
    { says: ['x'], continues: 'lost' },
    { says: ['x'], continues: 'a', attrs: { history_messages: 9 } },
    { says: ['x'], attrs: { history: 'not_compared' } },
  ]);
  for (const call of ['b', 'c']) assert.deepEqual(await compare('a', call), { changes: undefined, marks: undefined });
  assert.equal((await compare('a', 'd')).marks, undefined);
});

test('entries pair by digest, then by id, and not at all if that is ambiguous', () => {
  const entries = (text) => text.split(' ').map(([digest, id]) => ({ digest, id }));
  assert.deepEqual(pairEntries(entries('a1 b2 c3'), entries('c3 x2 d4')), {
    marks: ['kept', 'changed', 'added'],
    dropped: [0],
  });
  assert.deepEqual(pairEntries(entries('a'), entries('a a')).marks, ['kept', 'added']);
  assert.equal(pairEntries(entries('b a a'), entries('a')), undefined);
  assert.equal(pairEntries(entries('a1 b1'), entries('b1')), undefined);
});

const SAMPLE = `${process.env.SAMPLES_DIR}/threads`;

test(
  'SkyWalking’s threads sample has the histories that its sender recorded',
  { skip: !existsSync(SAMPLE) },
  async () => {
    const conversation = await read(readFileSync(`${SAMPLE}/view.json`));
    const entry = conversation.files.find(({ kind }) => kind === 'provider_body');
    const bytes = readFileSync(`${SAMPLE}/${entry.file.split('/').at(-1)}`);
    const loader = loaderOf(sourceOf([{ entry, bytes }], conversation.sessions));
    const reader = new HistoryReader(loader, conversation);
    const node = (id) => conversation.node(conversation.indexOf(id));
    for (const [name, digests, marks] of [
      ['s2', 'fb1c', ''],
      ['s3', 'fb1c 79e6 dd1f', 'added'],
      ['s6', 'fb1c 79e6 dd1f f1c8 42c2', 'kept kept kept added added'],
      ['s7', 'fb1c 79e6 dd1f f1c8 42c2 c71c 35db', 'added'],
      ['searcher-s1', '6da5', ''],
      ['searcher-s2', '6da5 e374 1c54', 'added'],
    ]) {
      const call = node(`call/${name}-call-0b51c11a1403`);
      const earlier = call.attrs.history_from && node(call.attrs.history_from);
      assert.equal((await reader.whole(call)).entries.map(({ digest }) => digest.slice(0, 4)).join(' '), digests);
      assert.equal(
        markBody((await reader.own(call)).request, call, earlier)
          .map(({ mark }) => mark)
          .join(' '),
        marks,
      );
      if (!earlier) continue;
      const { changes } = await compareCalls(loader, earlier, call, conversation);
      assert.deepEqual([changes.first, changes.messages.added], [undefined, 2]);
    }
  },
);
