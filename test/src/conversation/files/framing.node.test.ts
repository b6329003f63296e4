import fc from 'fast-check';
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readFramedFiles } from '../../../../src/conversation/files/framing.js';
import { TimeSlice } from '../../../../src/async/scheduler.js';
import { checkProperty } from '../../../support/property.js';
import { streamOf } from '../../../support/small-documents.js';
import { frame, utf8 } from '../../../support/stored-files.js';

async function read(stream) {
  const files = [];
  try {
    for await (const { naming, bytes } of readFramedFiles(stream, new TimeSlice()))
      files.push([naming.seq, [...bytes]]);
    return { files };
  } catch ({ code }) {
    return { files, code };
  }
}

const contents = fc.array(fc.array(fc.oneof(fc.constantFrom(10, 123), fc.nat(255)), { maxLength: 30 }), {
  maxLength: 5,
});
const pieceSizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
const framesOf = (files) => files.map((bytes, seq) => frame({ file: 'é\n', seq, digest: 'd' }, Uint8Array.from(bytes)));

describe('the framing of the files route', () => {
  it('gives the same files however the reply is split', () =>
    checkProperty(
      fc.asyncProperty(contents, pieceSizes, async (files, sizes) => {
        assert.deepEqual(await read(streamOf(Buffer.concat(framesOf(files)), sizes)), { files: [...files.entries()] });
      }),
    ));

  it('reports a cut anywhere but between files, and keeps the files before it', () =>
    checkProperty(
      fc.asyncProperty(contents, pieceSizes, fc.nat(), async (files, sizes, at) => {
        const frames = framesOf(files);
        const reply = Buffer.concat(frames);
        const length = at % (reply.length + 1);
        const ends = frames.map((_, index) => Buffer.concat(frames.slice(0, index + 1)).length);
        const result = await read(streamOf(reply.subarray(0, length), sizes));
        assert.deepEqual(result.files, [...files.entries()].slice(0, ends.filter((end) => end <= length).length));
        assert.equal(result.code, [0, ...ends].includes(length) ? undefined : 'files-cut');
      }),
    ));

  it('names a broken connection, a login page and a file past the limit', async () => {
    assert.equal((await read(new ReadableStream({ pull: (c) => c.error(new TypeError()) }))).code, 'files-cut');
    assert.equal((await read(streamOf(utf8('<html>Sign in')))).code, 'files-format');
    assert.equal((await read(streamOf(utf8(`{${'x'.repeat(200_000)}`), [65_536]))).code, 'files-format');
    assert.equal((await read(streamOf(utf8('{"seq":1,"digest":"","bytes":1e12}\n')))).code, 'file-too-large');
  });
});
