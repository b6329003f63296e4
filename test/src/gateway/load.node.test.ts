import assert from 'node:assert/strict';
import { it } from 'node:test';
import { generateConversation } from '../../../demo/sample-oap/conversations/index.js';
import { startGatewayCommand } from '../../bench/processes.js';
import { startSampleOap } from '../../support/serve-sample-oap.js';
import { until } from '../../support/wait.js';
import { postQuery, rawRequest } from './requests.js';

const CLIENTS = 200;
/** Answers in each phase. For a longer run: `LOAD_ANSWERS=20000 npm test -- test/src/gateway/load`. */
const ANSWERS = Number(process.env.LOAD_ANSWERS ?? CLIENTS);

it(`serves ${CLIENTS} clients whole answers or 502, while OAP stops and comes back`, async (t) => {
  const stored = generateConversation('small', 1);
  const viewPath = `/oap/ai-agent/conversations/${stored.row.conversation}/v1/view?${new URLSearchParams({ service: stored.service, instance: stored.instance })}`;
  let oap = await startSampleOap({ conversations: [stored] });
  const gateway = await startGatewayCommand(oap.url);
  t.after(() => Promise.all([gateway.stop(), oap.close()]));

  const ask = async (client) => {
    const wantsDocument = client % 20 === 0;
    const reply = await (wantsDocument
      ? rawRequest(gateway.url, viewPath)
      : postQuery(gateway.url, `{c${client}:version}`));
    if (reply.status !== 200) return String(reply.status);
    const isRight = wantsDocument
      ? reply.bytes.equals(stored.view())
      : reply.json().data[`c${client}`].startsWith('11.1');
    return isRight ? 'whole' : 'wrong';
  };
  const tally = { before: {}, changing: {}, down: {}, after: {} };
  let phase = 'before';
  const clients = Array.from({ length: CLIENTS }, async (_, client) => {
    while (phase !== 'over') {
      const startedIn = phase;
      const outcome = await ask(client).catch(() => 'broken');
      const counts = tally[phase === startedIn ? phase : 'changing'];
      counts[outcome] = (counts[outcome] ?? 0) + 1;
    }
  });
  t.after(() => (phase = 'over'));
  const hold = async (name) => {
    phase = name;
    const answered = () => Object.values(tally[name]).reduce((sum, count) => sum + count, 0);
    await until(() => answered() >= ANSWERS, `${ANSWERS} answers`, { patienceMs: 300 * ANSWERS });
    phase = 'changing';
  };

  await hold('before');
  await oap.close();
  await hold('down');
  oap = await startSampleOap({ conversations: [stored], port: oap.port });
  await hold('after');
  phase = 'over';
  await Promise.all(clients);

  t.diagnostic(JSON.stringify(tally));
  assert.deepEqual([tally.before, tally.down, tally.after].map(Object.keys), [['whole'], ['502'], ['whole']]);
  assert.equal(tally.changing.wrong, undefined);
  assert.ok(gateway.isRunning());
});
