import assert from 'node:assert/strict';
import { tokenEvents } from '../support/sample-oap.js';
import { until } from '../support/wait.js';
import { OAP_PACE } from './ask.js';
import { AGENT, LAPTOP } from './fixture.js';
import { pushEvents } from './push.js';

/** A refreshing dashboard keeps its figures while OAP is down, and finds the new ones with nobody touching it. */
export async function checkRestart(show, oap, at) {
  const { read } = await show('agent-dashboard', { service: AGENT, from: at('17:00'), to: at('18:00'), refresh: '2s' });
  const shows = (status, tokens) => async () => {
    const shown = await read();
    return shown.status === status && shown.inner['agent-stat'][1]?.value === tokens;
  };
  await until(shows('ready', 102_000), 'the pushed total', OAP_PACE);
  await oap.stop();
  await until(shows('error', 102_000), 'the outage, with the last total still shown', OAP_PACE);

  // Its storage is in memory, so it comes back empty, and for a while knows no agent.
  await oap.start();
  await pushEvents(oap.grpcUrl, tokenEvents({ atMs: at('17:20'), service: AGENT, instance: LAPTOP }, { input: 77 }));
  await until(shows('ready', 77), 'the total pushed after the restart', OAP_PACE);
  assert.deepEqual(show.pageErrors, []);
}
