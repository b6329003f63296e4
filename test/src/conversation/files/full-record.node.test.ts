import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FileLoader } from '../../../../src/conversation/files/file-loader.js';
import { FileStore } from '../../../../src/conversation/files/file-store.js';
import { loadFullRecord } from '../../../../src/conversation/files/full-record.js';
import { digest, sourceOf, storedFile } from '../../../support/stored-files.js';

const loaderOf = (source, options = {}) => new FileLoader(source, { signal: new AbortController().signal, ...options });
const load = (source, position, isResult?) => loadFullRecord(loaderOf(source), position, isResult);
const textRecord = (text) => ({ parts: [{ k: 'text', text }] });
const texts = ({ contents }) => contents.map(({ text }) => text);

const CALL =
  '{"model":"m","parts":[{"k":"text","text":"hi"},{"k":"call","data":{"n":12345678901234567890,"data":1.0}}]}';
const file = storedFile(3, 'transcript', [
  CALL,
  {
    parts: [
      { k: 'text', text: 'note' },
      { k: 'result', text: 'out', data: { code: 0 } },
    ],
  },
  {
    parts: [
      { k: 'unknown', text: 'a reason', data: 'content' },
      { k: 'media', state: 'too_large', bytes: 9 },
    ],
  },
]);

describe('loadFullRecord', () => {
  it('gives the part at a position exactly', async () => {
    const record = await load(sourceOf([file]), { seq: 3, row: 1, block: 1 });
    assert.deepEqual(texts(record), ['{"n":12345678901234567890,"data":1.0}']);
  });

  it('reads a position with no part as the text, or as both halves of the result', async () => {
    const source = sourceOf([file]);
    assert.deepEqual(texts(await load(source, { seq: 3, row: 2 })), ['note']);
    assert.deepEqual(texts(await load(source, { seq: 3, row: 2 }, true)), ['out', '{"code":0}']);
    assert.deepEqual(texts(await load(source, { seq: 3, row: 3, block: 0 })), ['content']);
    assert.equal((await load(source, { seq: 3, row: 3, block: 1 })).contents[0].state, 'too_large');
    assert.deepEqual(source.requests, [[3]]);
  });

  it('reports one changed byte, wherever it is', async () => {
    for (let at = 0; at < file.bytes.length; at++) {
      const bytes = file.bytes.with(at, file.bytes[at] ^ 1);
      await assert.rejects(load(sourceOf([{ ...file, bytes }]), { seq: 3, row: 1 }), { code: 'file-damaged' });
    }
  });

  it('checks the closing line, and the digest that the document lists', async () => {
    const bytes = Buffer.from(Buffer.from(file.bytes).toString().replace('"hi"', '"ho"'));
    const stored = { bytes, entry: { ...file.entry, digest: digest(bytes) } };
    await assert.rejects(load(sourceOf([stored]), { seq: 3, row: 1 }), { code: 'file-damaged' });
    const other = storedFile(3, 'transcript', [textRecord('other')]);
    const swapped = { entry: file.entry, bytes: other.bytes, naming: other.entry };
    await assert.rejects(load(sourceOf([swapped]), { seq: 3, row: 1 }), { code: 'file-damaged' });
  });

  it('checks a masked file against its served digest', async () => {
    const { bytes } = storedFile(3, 'transcript', [{ parts: [{ k: 'text', state: 'omitted' }] }]);
    const masked = { entry: file.entry, bytes, naming: { served_digest: digest(bytes), copies: 2 } };
    const record = await load(sourceOf([masked]), { seq: 3, row: 1 });
    assert.deepEqual([record.contents[0].state, record.hasCopies], ['omitted', true]);
  });

  it('uses nothing after a line that cannot be read', async () => {
    for (const bad of ['{oops', '{"id":5}', `{"x":${'['.repeat(300)}${']'.repeat(300)}}`]) {
      const source = sourceOf([storedFile(1, 'transcript', [textRecord('a'), bad, textRecord('b')])]);
      await assert.rejects(load(source, { seq: 1, row: 3 }), /record 2 cannot be read/);
      assert.deepEqual(texts(await load(source, { seq: 1, row: 1 })), ['a']);
    }
  });

  it('tells a missing file from a saved document, and does not ask for an unlisted one', async () => {
    const source = sourceOf([{ entry: file.entry }]);
    await assert.rejects(load(source, { seq: 3, row: 1 }), { code: 'file-missing' });
    await assert.rejects(load(source, { seq: 4, row: 1 }), { code: 'file-missing' });
    assert.deepEqual(source.requests, [[3]]);
    assert.throws(() => loaderOf({ ...source, fetchFiles: undefined }), { code: 'files-need-oap' });
  });

  it('finds a session whose id holds a slash', async () => {
    const source = sourceOf([storedFile(1, 'transcript', [textRecord('a')], 'a/b')], ['a/b']);
    assert.deepEqual(texts(await load(source, { seq: 1, row: 1 })), ['a']);
  });

  it('shares one download, and takes it over when its owner cancels', async () => {
    const shared = sourceOf([file]);
    await Promise.all([1, 2, 3].map((row) => load(shared, { seq: 3, row })));
    assert.equal(shared.requests.length, 1);

    const source = sourceOf([file]);
    const owner = new AbortController();
    const { fetchFiles } = source;
    source.fetchFiles = (session, seqs, signal) =>
      signal === owner.signal
        ? new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
        : fetchFiles(session, seqs);
    const cancelled = loaderOf(source, { signal: owner.signal }).file(3);
    const waiting = load(source, { seq: 3, row: 2 });
    owner.abort();
    await assert.rejects(cancelled, { name: 'AbortError' });
    assert.deepEqual(texts(await waiting), ['note']);
  });

  it('asks for at most 32 files at a time', async () => {
    const source = sourceOf(Array.from({ length: 40 }, (_, index) => storedFile(index + 1, 'transcript', [])));
    await loaderOf(source).load(source.files);
    assert.deepEqual(
      source.requests.map(({ length }) => length),
      [32, 8],
    );
  });
});

it('drops the least recently used file when the store is full', () => {
  const store = new FileStore(25);
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ file: name, digest: name }));
  for (const entry of [a, b, a, c]) store.add(entry, { bytes: new Uint8Array(10) });
  assert.deepEqual(
    [a, b, c].map((entry) => Boolean(store.get(entry))),
    [true, false, true],
  );
});
