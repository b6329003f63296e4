import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { FileLoader } from '../../../../src/conversation/files/file-loader.js';
import { loadFullRecord, loadRawRecord } from '../../../../src/conversation/files/full-record.js';
import { TextOutlet } from '../../../../src/conversation/model/text-outlet.js';
import { loadBody } from '../../../../src/conversation/prompts/call-prompts.js';
import { searchSteps } from '../../../../src/conversation/search/search.js';
import { documentOf, read, step, stream, talk } from '../../../support/small-documents.js';
import { bodyRecord, sourceOf, storedFile } from '../../../support/stored-files.js';

const markText = () => (TextOutlet.defaultCleaner = (text) => text.replaceAll('dirty', 'clean'));
afterEach(() => (TextOutlet.defaultCleaner = undefined));

const call = step('tool', 'a', 1, {
  stream: 'dirty unlisted',
  name: 'dirty name',
  text: '{"command":"dirty input"}',
  result: 'dirty result',
  attrs: { 'dirty key': { nested: ['dirty value'] } },
});
const DOCUMENT = documentOf({
  conversation: 'dirty id',
  sessions: ['dirty session'],
  summary: { title: 'dirty title', problems: ['dirty problem'], withheld: { 'dirty kind': 1 } },
  files: [{ file: 'dirty file' }],
  streams: [stream('main'), stream('dirty stream', { label: 'dirty label' })],
  talks: [talk('t', [call, step('dirty.kind', 'dirty step', 2, { stream: 'dirty stream' })], { reply: 'dirty reply' })],
  relations: [{ from: 'a', to: 'b', via: 'dirty via' }],
  unresolved: [{ reason: 'dirty reason' }],
  workspace_changes: [{ step: 'a', changes: [{ path: 'dirty path', hunks: [{ lines: ['+dirty line'] }] }] }],
  tool_executions: [{ step: 'a', cwd: 'dirty folder' }],
});

test('every string of a document leaves cleaned, however it was escaped', async () => {
  markText();
  const conversation = await read(JSON.stringify(DOCUMENT).replaceAll('dirty', String.raw`d\u0069rty`));
  const { changes, executions, relations } = conversation;
  const getters = ['idOf', 'kindOf', 'nameOf', 'textOf', 'resultOf', 'node'];
  const handedOut = JSON.stringify([
    conversation,
    conversation.talkNode(0),
    [0, 1].map((index) => getters.map((getter) => conversation[getter](index))),
    [changes, executions, relations].map((list) => list.of(0)),
  ]);
  assert.doesNotMatch(handedOut, /dirty/);
  for (const [marked] of JSON.stringify(DOCUMENT).matchAll(/dirty.\w+/g)) {
    assert.ok(handedOut.includes(marked.replace('dirty', 'clean')), marked);
  }
  assert.equal(conversation.streams.length, 3);
  const saved = await (await conversation.toBlob()).text();
  assert.equal(saved, JSON.stringify(DOCUMENT).replaceAll('dirty', 'clean'));
});

test('search finds the cleaned text, and not what it replaced', async () => {
  markText();
  const conversation = await read(DOCUMENT);
  const hitsOf = (search) =>
    new Promise((resolve) => {
      const matches = searchSteps(
        conversation,
        { search },
        { onProgress: () => matches.done && resolve(matches.hits) },
      );
    });
  assert.deepEqual(await hitsOf('dirty'), []);
  assert.deepEqual(await hitsOf('clean result'), [0]);
  assert.deepEqual(await hitsOf('clean input'), [0]);
});

test('stored files leave cleaned, also where a word is split between the segments of a prompt', async () => {
  markText();
  const parts = [{ k: 'result', text: 'dirty text', media: 'dirty/type', data: { a: 'dirty data' } }];
  const bodies = [
    bodyRecord('a', '{"system":"dirty","messages":[]}', [{ lit: '{"system":"dir' }, { lit: 'ty","messages":[]}' }]),
    bodyRecord('b', '<p>dirty "page</p>'),
  ];
  const files = [storedFile(1, 'transcript', [{ model: 'dirty', parts }]), storedFile(2, 'provider_body', bodies)];
  const loader = new FileLoader(sourceOf(files), { signal: new AbortController().signal });
  const full = await loadFullRecord(loader, { seq: 1, row: 1 }, true);
  const raw = await loadRawRecord(loader, { seq: 1, row: 1 });
  const [request, page] = [await loadBody(loader, { seq: 2, row: 1 }), await loadBody(loader, { seq: 2, row: 2 })];
  assert.doesNotMatch(JSON.stringify([full, raw, request, page]), /dir/);
  assert.deepEqual(
    full.contents.map(({ text }) => text),
    ['clean text', '{"a":"clean data"}'],
  );
  assert.equal(raw.model, 'clean');
  assert.equal(await request.toBlob().text(), '{"system":"clean","messages":[]}');
  assert.equal(await page.toBlob().text(), '<p>clean "page</p>');
});

test('a cleaner is told the key of each value, and what it leaves alone stays as written', () => {
  TextOutlet.defaultCleaner = (text, field) => (field === 'password' ? '"x"' : text);
  const written = (password) => String.raw`{ "a\\": ["password", "\u003c\""], "password" : ${password}, "n": 1.0 }`;
  assert.equal(new TextOutlet().json(written('"hunter"')), written(String.raw`"\"x\""`));
});

test('a body that the cleaner leaves alone is saved byte for byte', async () => {
  markText();
  const bytes = Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0xff);
  assert.deepEqual(new Uint8Array(await new TextOutlet().body(bytes).toBlob().arrayBuffer()), bytes);
});
