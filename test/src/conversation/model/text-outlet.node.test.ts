import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TimeSlice } from '../../../../src/async/scheduler.js';
import { FileLoader } from '../../../../src/conversation/files/file-loader.js';
import { loadFullRecord, loadRawRecord } from '../../../../src/conversation/files/full-record.js';
import { Conversation } from '../../../../src/conversation/model/conversation.js';
import { isClipped } from '../../../../src/conversation/model/vocabulary.js';
import { readConversation } from '../../../../src/conversation/reader/read.js';
import { MASK, Masker } from '../../../../src/text/masking/masker.js';
import { lintSecrets } from '../../../support/secretlint.js';
import { ALL_SECRETS, keyOf, KEYS, leaksIn } from '../../../support/secrets.js';
import { cleanBody, cleanJson } from '../../../../src/conversation/model/long-outlet.js';
import { findMaskedSteps } from '../../../../src/conversation/model/masked-steps.js';
import { TextOutlet } from '../../../../src/conversation/model/text-outlet.js';
import { loadBody } from '../../../../src/conversation/prompts/call-prompts.js';
import { searchSteps } from '../../../../src/conversation/search/search.js';
import { documentOf, read, step, stream, talk } from '../../../support/small-documents.js';
import { bodyRecord, sourceOf, storedFile } from '../../../support/stored-files.js';

const outlet = new TextOutlet({ masker: new Masker([/dirty/]) });
async function readDirty(json: string) {
  const conversation = new Conversation(outlet);
  await readConversation(new Blob([json]).stream(), conversation);
  return conversation;
}

const call = step('tool', 'a', 1, {
  name: 'dirty name',
  text: '{"command":"dirty input"}',
  result: 'dirty result',
  attrs: { 'dirty key': { nested: ['dirty value'] } },
});
const DOCUMENT = documentOf({
  summary: { title: 'dirty title', problems: ['dirty problem'], withheld: { 'dirty kind': 1 } },
  streams: [stream('main'), stream('child', { label: 'dirty label' })],
  talks: [talk('t', [call, step('dirty.kind', 'b', 2, { stream: 'child' })], { reply: 'dirty reply' })],
  relations: [{ from: 'a', to: 'b', via: 'dirty via' }],
  unresolved: [{ reason: 'dirty reason' }],
  workspace_changes: [{ step: 'a', changes: [{ path: 'dirty path', hunks: [{ lines: ['+dirty line'] }] }] }],
  tool_executions: [{ step: 'a', cwd: 'dirty folder' }],
});

test('every string of a document leaves masked, however it was escaped', async () => {
  const conversation = await readDirty(JSON.stringify(DOCUMENT).replaceAll('dirty', String.raw`d\u0069rty`));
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
    assert.ok(handedOut.includes(marked.replace('dirty', MASK)), marked);
  }
  const saved = await (await conversation.toBlob()).text();
  assert.equal(saved, JSON.stringify(DOCUMENT).replaceAll('dirty', MASK));
});

test('search finds the masked text, and not what it replaced', async () => {
  const conversation = await readDirty(JSON.stringify(DOCUMENT));
  const hitsOf = (search) =>
    new Promise((resolve) => {
      const matches = searchSteps(
        conversation,
        { search },
        { onProgress: () => matches.done && resolve(matches.hits) },
      );
    });
  assert.deepEqual(await hitsOf('dirty'), []);
  assert.deepEqual(await hitsOf('input'), [0]);
  assert.deepEqual(await hitsOf(`${MASK} result`), [0]);
  assert.deepEqual(await hitsOf('MASKED'), [0]);
});

test('stored files leave masked, also where a word is split between the segments of a prompt', async () => {
  const parts = [{ k: 'result', text: 'dirty text', media: 'dirty/type', data: { a: 'dirty data' } }];
  const bodies = [
    bodyRecord('a', '{"system":"dirty","messages":[]}', [{ lit: '{"system":"dir' }, { lit: 'ty","messages":[]}' }]),
    bodyRecord('b', '<p>dirty "page</p>'),
  ];
  const files = [storedFile(1, 'transcript', [{ model: 'dirty', parts }]), storedFile(2, 'provider_body', bodies)];
  const loader = new FileLoader({ ...sourceOf(files), outlet }, { signal: new AbortController().signal });
  const full = await loadFullRecord(loader, { seq: 1, row: 1 }, true);
  const raw = await loadRawRecord(loader, { seq: 1, row: 1 });
  const [request, page] = [await loadBody(loader, { seq: 2, row: 1 }), await loadBody(loader, { seq: 2, row: 2 })];
  assert.doesNotMatch(JSON.stringify([full, raw, request, page]), /dir/);
  assert.deepEqual(
    full.contents.map(({ text }) => text),
    [`${MASK} text`, `{"a":"${MASK} data"}`],
  );
  assert.equal(raw.model, MASK);
  assert.equal(await request.toBlob().text(), `{"system":"${MASK}","messages":[]}`);
  assert.equal(await page.toBlob().text(), `<p>${MASK} "page</p>`);
});

test('a body without a secret is saved byte for byte', async () => {
  const bytes = Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0xff);
  assert.deepEqual(
    new Uint8Array(await (await cleanBody(new TextOutlet(), bytes, new TimeSlice())).toBlob().arrayBuffer()),
    bytes,
  );
});

test('ids stay as they are, and the same keys in a tool’s data do not', async () => {
  const id = `tool/${keyOf('github')}`;
  const conversation = await read(documentOf({ talks: [talk('t', [step('tool', id, 1)])] }));
  assert.deepEqual([conversation.idOf(0), conversation.node(0).id, conversation.indexOf(id)], [id, id, 0]);
  assert.equal(
    await cleanJson(conversation.outlet, JSON.stringify({ id }), new TimeSlice()),
    `{"id":"tool/ghp_${MASK}"}`,
  );
});

test('a preview with a mask is clipped if its whole is, whatever its own length', () => {
  assert.deepEqual([isClipped(`key ${MASK}`, 3300), isClipped(`key ${MASK}`, 1700)], [true, false]);
});

test('secretlint finds secrets in a document, and none in what it gives out', async () => {
  const leaky = step('tool', 'a', 1, { text: JSON.stringify({ command: ALL_SECRETS }), result: ALL_SECRETS });
  const document = documentOf({ talks: [talk('t', [leaky], { label: ALL_SECRETS })] });
  assert.ok((await lintSecrets(JSON.stringify(document))).length >= 8);
  const conversation = await read(document);
  const saved = await (await conversation.toBlob()).text();
  for (const text of [conversation.textOf(0), conversation.resultOf(0), conversation.talkNode(0).label, saved])
    assert.deepEqual([await lintSecrets(text), leaksIn(text)], [[], []]);
  assert.equal(
    (await findMaskedSteps(conversation)).find(({ step }) => step === 0).count,
    2 * (Object.keys(KEYS).length + 2),
  );
});
