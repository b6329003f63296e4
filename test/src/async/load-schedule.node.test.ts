import assert from 'node:assert/strict';
import { it } from 'node:test';
import { nextLoadMs } from '../../../src/async/load-schedule.js';

const failing = (recovery, failures, refreshMs?) => nextLoadMs({ failure: { recovery }, failures, refreshMs }, 0);

it('refreshes widgets that loaded at different times together', () => {
  assert.deepEqual(
    [31_000, 59_000].map((nowMs) => nextLoadMs({ refreshMs: 30_000, failures: 0 }, nowMs)),
    [60_000, 60_000],
  );
  assert.equal(nextLoadMs({ failures: 0 }, 0), undefined);
});

it('spreads the refreshes of different pages over three seconds, a whole interval apart', () => {
  const ticks = (jitter) =>
    [10_000, 35_000].map((nowMs) => nextLoadMs({ refreshMs: 30_000, failures: 0, jitter }, nowMs));
  assert.deepEqual([0.1, 0.9].map(ticks), [
    [30_300, 60_300],
    [32_700, 62_700],
  ]);
});

it('retries a passing failure quickly, then steadily; a costly one three times; and a lasting one never', () => {
  const tries = (recovery) => [1, 2, 3, 4, 2000].map((failures) => failing(recovery, failures));
  assert.deepEqual(tries({ transient: true }), [2250, 4250, 8250, 20_000, 20_000]);
  assert.deepEqual(tries({ transient: true, isCostly: true }), [2250, 4250, 8250, undefined, undefined]);
  assert.equal(failing({}, 1), undefined);
});

it('waits as long as Retry-After says', () => {
  assert.ok(failing({ transient: true, retryAfterMs: 60_000 }, 1, 5000) >= 60_000);
  assert.ok(failing({ transient: true, retryAfterMs: 900_000 }, 9, 5000) >= 900_000);
});

it('backs a refresh off while it fails', () => {
  assert.deepEqual(
    [1, 2, 3, 30].map((failures) => failing({}, failures, 1000)),
    [2000, 4000, 8000, 25_000],
  );
});

it('tries again within 30 seconds or one interval, however long the outage', () => {
  for (const refreshMs of [1000, 7000, 10_000, 29_000, 30_000, 60_000, 3_600_000])
    for (const failures of [1, 2, 3, 4, 5, 9, 2000])
      for (const transient of [true, false])
        for (const nowMs of [0, 999, 12_345, 59_999]) {
          const waitMs = nextLoadMs({ refreshMs, failure: { recovery: { transient } }, failures }, nowMs) - nowMs;
          assert.ok(waitMs > 0 && waitMs <= Math.max(30_000, refreshMs), `${waitMs} ms at ${refreshMs}, ${failures}`);
        }
});

it('never asks a failing server more often than a healthy one would be asked, after the first retries', () => {
  assert.equal(failing({ transient: true }, 4, 600_000), 600_000);
});
