import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Progress } from '../../../src/async/progress.js';
import { ownTurn } from '../../../src/async/turns.js';

it('tells each listener once per interval, and nothing after it left', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const [progress, heard, leave] = [new Progress(ownTurn), [], new AbortController()];
  progress.listen(() => heard.push('first'), new AbortController().signal);
  progress.listen(() => heard.push('second'), leave.signal);
  const after = async (ms) => {
    t.mock.timers.tick(ms);
    for (let turn = 0; turn < 3; turn++) await ownTurn();
    return heard.splice(0);
  };

  progress.report();
  progress.report();
  assert.deepEqual([await after(99), await after(1), await after(500)], [[], ['first', 'second'], []]);

  progress.report();
  await progress.reportNow();
  assert.deepEqual([heard.splice(0), await after(500)], [['first', 'second'], []]);

  progress.report();
  leave.abort();
  assert.deepEqual(await after(500), ['first']);
});
