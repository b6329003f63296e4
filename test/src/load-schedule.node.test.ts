import assert from 'node:assert/strict';
import { it } from 'node:test';
import { nextLoadMs } from '../../src/load-schedule.js';

const failing = (recovery, failures, refreshMs?) => nextLoadMs({ failure: { recovery }, failures, refreshMs }, 0);

it('refreshes widgets that loaded at different times together', () => {
  assert.deepEqual(
    [31_000, 59_000].map((nowMs) => nextLoadMs({ refreshMs: 30_000, failures: 0 }, nowMs)),
    [60_000, 60_000],
  );
  assert.equal(nextLoadMs({ failures: 0 }, 0), undefined);
});

it('retries a passing failure three times, and a lasting one never', () => {
  assert.deepEqual(
    [1, 2, 3, 4].map((failures) => failing({ transient: true }, failures)),
    [2250, 4250, 8250, undefined],
  );
  assert.equal(failing({}, 1), undefined);
});

it('waits as long as Retry-After says', () => {
  assert.ok(failing({ transient: true, retryAfterMs: 60_000 }, 1, 5000) >= 60_000);
  assert.ok(failing({ transient: true, retryAfterMs: 900_000 }, 9, 5000) >= 900_000);
});

it('backs a refresh off while it fails, to five minutes', () => {
  assert.deepEqual(
    [1, 2, 3, 30].map((failures) => failing({}, failures, 10_000)),
    [20_000, 40_000, 80_000, 310_000],
  );
});

it('never asks a failing server more often than a healthy one would be asked, after the first retries', () => {
  assert.equal(failing({ transient: true }, 4, 600_000), 600_000);
});
