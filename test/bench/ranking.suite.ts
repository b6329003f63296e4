// Ranking 1,000 conversations by cost through the gateway: while it measures them, and once it has.
import { storedFromDocument } from '../../demo/sample-oap/conversations/stored.js';
import { startGateway } from '../support/gateway.js';
import { startSampleOap } from '../support/serve-sample-oap.js';
import { bytesOf, documentOf, step, talk } from '../support/small-documents.js';
import { storedFile } from '../support/stored-files.js';
import { median } from './measure.js';
import { script, startStage, waitForCalm, whenReady } from './stage.js';

const [CONVERSATIONS, CALLS] = [1000, 200];

/** The higher its number, the more a conversation wrote. */
function conversation(number: number, nowMs: number) {
  const id = `id-${number}`;
  const from = nowMs - 3_600_000 - number * 1000;
  const rows = Array.from({ length: CALLS }, (_, index) => index + 1);
  const records = rows.map((row) => ({ model: row % 5 ? 'claude-sonnet-4-5' : 'claude-haiku-4-5' }));
  const { entry, bytes } = storedFile(1, 'transcript', records, id);
  const calls = rows.map((row) => {
    const usage = { in: 3, out: 100 + number, cache_read: row * 1500, cache_write: 1500 };
    return step('llm.call', `call/${id}-${row}`, row, { at: from + row * 1000, usage });
  });
  const counts = { talks: 1, steps: CALLS, streams: 1, segments: 1, unresolved: 0 };
  const summary = { title: `Task ${number}`, state: 'verified', ...counts, from, to: from + CALLS * 1000 };
  const document = documentOf({ conversation: id, sessions: [id], summary, files: [entry], talks: [talk('t', calls)] });
  const files = new Map([[entry.file.split('/').at(-1), bytes]]);
  return storedFromDocument(bytesOf(document), { service: 'Agent', instance: `runtime-${number % 20}`, files });
}

export default async function* ({ runs }) {
  const nowMs = Date.now();
  const oap = await startSampleOap({
    conversations: Array.from({ length: CONVERSATIONS }, (_, number) => conversation(number, nowMs)),
  });
  const stage = await startStage({});
  const gateway = await startGateway(oap.endpoint, '--allow-conversations', '--allow-origin', stage.url);
  const rank = () =>
    stage.inNewTab(script('all'), async (page) => {
      await waitForCalm(page.browser());
      const { ms, rows } = await page.evaluate(`(async () => {
        const [startMs, ready] = [performance.now(), ${whenReady()}];
        document.body.innerHTML = '<conversation-list endpoint="${gateway.url}/oap" sort="cost"></conversation-list>';
        await ready;
        return { ms: performance.now() - startMs, rows: document.body.firstChild.data.rows };
      })()`);
      if (rows.some((row, place) => row.conversation !== `id-${CONVERSATIONS - 1 - place}` || !row.costUsd))
        throw new Error('The ranking is wrong.');
      return ms;
    });
  const documentsRead = () => oap.requests.filter(({ route }) => route === 'view').length;
  try {
    const from = `${CALLS} calls each`;
    yield { measure: 'Ranking 1,000 conversations by cost, none measured yet', value: await rank(), unit: ' ms', from };
    const [timesMs, readBefore] = [[], documentsRead()];
    for (let run = 0; run < runs; run++) timesMs.push(await rank());
    yield { measure: 'The same, already measured', value: median(timesMs), atMost: 1000, unit: ' ms', from };
    yield { measure: 'Documents read for that', value: documentsRead() - readBefore, atMost: 0, unit: '' };
  } finally {
    await Promise.all([stage.close(), gateway.close(), oap.close()]);
  }
}
