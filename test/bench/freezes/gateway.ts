// How long other requests wait while the gateway works out a ledger, or masks a stored file.
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { once } from 'node:events';
import { generateConversation } from '../../../demo/sample-oap/conversations/index.js';
import { startSampleOap } from '../../support/serve-sample-oap.js';
import { elapsedMs } from '../measure.js';
import { startGatewayCommand } from '../processes.js';
import { TEXTS, withStoredResult } from './inputs.js';

/** In a thread of its own, since the sample backend keeps this one busy. */
const PROBE = `
  const { parentPort, workerData: url } = require('node:worker_threads');
  let slowestMs = 0;
  parentPort.on('message', () => parentPort.postMessage(slowestMs));
  const ask = async () => {
    const startMs = performance.now();
    await (await fetch(url)).text();
    return performance.now() - startMs;
  };
  ask().then(async () => {
    for (;;) {
      slowestMs = Math.max(slowestMs, await ask());
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  });`;

const CASES = [
  ['works out the ledger of 20 MB', () => generateConversation('large', 1, { files: true }), 'ledger?'],
  ['masks a stored result of 15 MB', () => withStoredResult(TEXTS.log(15)), 'files?session=c1&seq=1&'],
] as const;

export async function* gatewayRows(atMost: number, wanted: RegExp) {
  for (const [work, make, route] of CASES) {
    const measure = `The slowest other request while the gateway ${work}`;
    if (!wanted.test(measure)) continue;
    const stored = make();
    const oap = await startSampleOap({ conversations: [stored] });
    const gateway = await startGatewayCommand(oap.url);
    const probe = new Worker(PROBE, { eval: true, workerData: `${gateway.url}/healthz`, execArgv: [] });
    try {
      await setTimeout(500);
      const sender = new URLSearchParams({ service: stored.service, instance: stored.instance });
      const totalMs = await elapsedMs(async () => {
        const reply = await fetch(
          `${gateway.url}/oap/ai-agent/conversations/${stored.row.conversation}/v1/${route}${sender}`,
        );
        if (!reply.ok) throw new Error(await reply.text());
        await reply.arrayBuffer();
      });
      probe.postMessage('');
      const [value] = await once(probe, 'message');
      yield { measure, value, atMost, unit: ' ms', from: `${Math.round(totalMs)} ms in all` };
    } finally {
      await probe.terminate();
      await Promise.all([gateway.stop(), oap.close()]);
    }
  }
}
