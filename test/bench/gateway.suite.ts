// What the gateway itself costs. The document server lists no rounds, so every download here is a first one.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { get } from 'node:http';
import { finished } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { generatedDocument, VIEW_PATH } from './documents.js';
import { elapsedMs, ratioRow } from './measure.js';
import { startDocumentServer, startGatewayCommand } from './processes.js';

const residentMb = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1000;

/** Masking may change the length a little. */
async function downloadAll(url, expectedBytes) {
  let bytes = 0;
  for await (const piece of (await fetch(url)).body) bytes += piece.length;
  if (Math.abs(bytes / expectedBytes - 1) > 0.001) throw new Error(`Got ${bytes} of ${expectedBytes} bytes`);
}

/** Takes a whole reply without inflating it, which would leave the gateway little of the machine. */
async function drain(url, encoding) {
  const [reply] = await once(get(url, { headers: { 'accept-encoding': encoding } }), 'response');
  if (reply.statusCode !== 200) throw new Error(`Status ${reply.statusCode}`);
  await finished(reply.resume());
}

/** The peak while 20 readers download five documents from a gateway that has just started. */
async function memoryRow(oapUrl, cacheMb, encoding) {
  const gateway = await startGatewayCommand(oapUrl, '--cache-mb', String(cacheMb));
  const idleMb = residentMb(gateway.pid);
  let peakMb = idleMb;
  let isBusy = true;
  const urlFor = (reader) => `${gateway.url}/oap${VIEW_PATH.replace('/bench/', `/bench-${reader % 5}/`)}`;
  const downloads = Promise.all(Array.from({ length: 20 }, (_, reader) => drain(urlFor(reader), encoding)));
  void downloads.catch(() => {}).then(() => (isBusy = false));
  for (; isBusy; await setTimeout(250)) peakMb = Math.max(peakMb, residentMb(gateway.pid));
  await downloads.finally(gateway.stop);
  return {
    measure: `Memory added by 20 readers of five documents, --cache-mb ${cacheMb}, ${encoding}`,
    value: peakMb - idleMb,
    atMost: cacheMb + 100,
    unit: ' MB',
    from: `${Math.round(peakMb)} − ${Math.round(idleMb)} MB`,
  };
}

export default async function* ({ files, runs, seed }) {
  const path = files[0] ?? generatedDocument('huge', seed);
  const bytes = statSync(path).size;
  const oap = await startDocumentServer(path, '--gzip');
  const gateway = await startGatewayCommand(oap.url);
  try {
    const [direct, through] = [[], []];
    for (let run = 0; run < runs; run++) {
      direct.push(await elapsedMs(() => downloadAll(oap.url + VIEW_PATH, bytes)));
      through.push(await elapsedMs(() => downloadAll(`${gateway.url}/oap${VIEW_PATH}`, bytes)));
    }
    yield ratioRow(
      `First download of ${Math.round(bytes / 1e6)} MB, with no build time: gateway ÷ direct`,
      through,
      direct,
    );
    yield await memoryRow(oap.url, 256, 'gzip');
    yield await memoryRow(oap.url, 4, 'gzip');
    yield await memoryRow(oap.url, 4, 'identity');
  } finally {
    await Promise.all([gateway.stop(), oap.stop()]);
  }
}
