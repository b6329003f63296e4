import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Progress } from '../../../src/async/progress.js';
import { queueHeavyWork } from '../../../src/async/scheduler.js';

it('tells each listener once after each pause, which grows to 400 ms, and nothing after it left', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const [progress, heard, leave] = [new Progress(queueHeavyWork), [], new AbortController()];
  progress.listen(() => heard.push('first'), new AbortController().signal);
  progress.listen(() => heard.push('second'), leave.signal);
  const after = async (ms) => {
    t.mock.timers.tick(ms);
    for (let job = 0; job < 3; job++) await queueHeavyWork();
    return heard.splice(0);
  };

  progress.report();
  progress.report();
  assert.deepEqual([await after(99), await after(1), await after(500)], [[], ['first', 'second'], []]);

  for (const pauseMs of [200, 400, 400]) {
    progress.report();
    assert.deepEqual([await after(pauseMs - 1), await after(1)], [[], ['first', 'second']]);
  }

  progress.report();
  await progress.reportNow();
  assert.deepEqual([heard.splice(0), await after(500)], [['first', 'second'], []]);

  progress.report();
  leave.abort();
  assert.deepEqual(await after(500), ['first']);
});
