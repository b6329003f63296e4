import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { generatedDocument, VIEW_PATH } from './documents.js';
import { elapsedMs, median, ratioRow } from './measure.js';
import { startDocumentServer, startGatewayCommand } from './processes.js';

const residentMb = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1000;

async function downloadAll(url, expectedBytes, encoding = 'gzip') {
  let bytes = 0;
  for await (const piece of (await fetch(url + VIEW_PATH, { headers: { 'accept-encoding': encoding } })).body)
    bytes += piece.length;
  if (bytes !== expectedBytes) throw new Error(`Got ${bytes} of ${expectedBytes} bytes`);
}

/** The peak while five documents pass through a gateway that has just started. */
async function addedMb(oapUrl, bytes, encoding) {
  const gateway = await startGatewayCommand(oapUrl);
  const idleMb = residentMb(gateway.pid);
  let peakMb = idleMb;
  let isBusy = true;
  const downloads = Promise.all(Array.from({ length: 5 }, () => downloadAll(`${gateway.url}/oap`, bytes, encoding)));
  void downloads.catch(() => {}).then(() => (isBusy = false));
  for (; isBusy; await setTimeout(30)) peakMb = Math.max(peakMb, residentMb(gateway.pid));
  await downloads.finally(gateway.stop);
  return peakMb - idleMb;
}

export default async function* ({ files, runs, seed }) {
  const path = files[0] ?? generatedDocument('huge', seed);
  const bytes = statSync(path).size;
  const size = `${Math.round(bytes / 1e6)} MB`;
  const [oap, plainOap] = await Promise.all([startDocumentServer(path, '--gzip'), startDocumentServer(path)]);
  const gateway = await startGatewayCommand(oap.url);
  try {
    const [direct, through] = [[], []];
    for (let run = 0; run < runs; run++) {
      direct.push(await elapsedMs(() => downloadAll(oap.url, bytes)));
      through.push(await elapsedMs(() => downloadAll(`${gateway.url}/oap`, bytes)));
    }
    yield ratioRow(`${size} download, gzipped by OAP: through the gateway ÷ direct`, through, direct, 1.15);

    for (const [how, url, encoding] of [
      ['gzipped by OAP', oap.url, 'gzip'],
      ['gzipped by the gateway', plainOap.url, 'gzip'],
      ['not compressed', plainOap.url, 'identity'],
    ]) {
      const added = [];
      for (let run = 0; run < runs; run++) added.push(await addedMb(url, bytes, encoding));
      yield {
        measure: `Memory added by five ${size} documents at once, ${how}`,
        value: median(added),
        atMost: 50,
        unit: ' MB',
      };
    }
  } finally {
    await Promise.all([gateway, oap, plainOap].map(({ stop }) => stop()));
  }
}
