import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Progress } from '../../src/progress.js';

it('tells each listener once per interval, in a task of its own, and nothing after it left', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const [progress, heard, leave] = [new Progress(16), [], new AbortController()];
  progress.listen(() => heard.push('first'), new AbortController().signal);
  progress.listen(() => heard.push('second'), leave.signal);
  const after = (ms) => (t.mock.timers.tick(ms), heard.splice(0));

  progress.report();
  progress.report();
  assert.deepEqual([after(99), after(1), after(20), after(500)], [[], ['first'], ['second'], []]);

  progress.report();
  progress.report(true);
  assert.deepEqual([after(0), after(20), after(500)], [['first'], ['second'], []]);

  progress.report();
  leave.abort();
  assert.deepEqual(after(500), ['first']);
});
