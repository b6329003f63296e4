// Serves one saved document on the view route, in 64K pieces as OAP does, and at almost no cost of its own.
// Usage: document-server.ts FILE [--gzip] [--mbit N] [--port N]
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';

const PIECE_BYTES = 65_536;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { gzip: { type: 'boolean' }, mbit: { type: 'string' }, port: { type: 'string', default: '0' } },
});
const plain = readFileSync(positionals[0]);
const gzipped = values.gzip && gzipSync(plain);

async function* pieces(bytes) {
  const startMs = performance.now();
  for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
    const earlyMs = values.mbit
      ? ((offset + PIECE_BYTES) * 8) / (values.mbit * 1000) - (performance.now() - startMs)
      : 0;
    if (earlyMs > 0) await setTimeout(earlyMs);
    yield bytes.subarray(offset, offset + PIECE_BYTES);
  }
}

const server = createServer((request, reply) => {
  // With no list of rounds to look at, a gateway in front fetches the document anew each time.
  if (request.method === 'POST') return void reply.writeHead(404).end();
  const zips = gzipped && /gzip/.test(request.headers['accept-encoding'] ?? '');
  reply.writeHead(200, {
    'content-type': 'application/vnd.skywalking.asz.view+json; version=1.0; charset=utf-8',
    'access-control-allow-origin': '*',
    'cache-control': 'no-store',
    ...(zips && { 'content-encoding': 'gzip' }),
  });
  pipeline(pieces(zips ? gzipped : plain), reply).catch(() => {});
}).listen(Number(values.port), '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
