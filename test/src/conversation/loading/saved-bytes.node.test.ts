import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { savedBytes } from '../../../../src/conversation/loading/saved-bytes.js';
import { streamOf } from '../../../support/small-documents.js';

const TEXT = '{"format":"asz.view","title":"Größe 日本語 🙂"}';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const read = async (bytes, chunkSizes?) => new Response(await savedBytes(streamOf(bytes, chunkSizes))).text();

for (const [name, bytes] of Object.entries({
  'UTF-8': Buffer.from(TEXT),
  gzip: gzipSync(TEXT),
  'UTF-16': utf16(TEXT),
  'big-endian UTF-16': utf16(TEXT).swap16(),
  'gzipped UTF-16': gzipSync(utf16(TEXT)),
})) {
  test(`a file in ${name} gives the same text, however it is cut into chunks`, async () => {
    for (const chunkSizes of [[1], [3], [Infinity]]) assert.equal(await read(bytes, chunkSizes), TEXT);
  });
}

test('Claude Code’s own log is answered with the commands that convert it', async () => {
  for (const record of [
    { parentUuid: null, type: 'user' },
    { type: 'summary', summary: 'Fix it', leafUuid: 'a' },
    { type: 'queue-operation', operation: 'enqueue', sessionId: 'a' },
    { type: 'file-history-snapshot', messageId: 'a' },
  ]) {
    const log = `${JSON.stringify(record)}\n`.repeat(2);
    for (const bytes of [Buffer.from(log), gzipSync(log), utf16(log)])
      await assert.rejects(read(bytes), { code: 'claude-code-log', message: /asz conversation -json ID/ });
  }
});

test('a gzip file that ends in its header is cut off', async () => {
  await assert.rejects(read(gzipSync(TEXT).subarray(0, 6)), { code: 'cut-off' });
});
