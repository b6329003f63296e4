import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENGLISH } from '../../../src/text/locale.js';
import { tickLabel, tickInterval, timeTicks } from '../../../src/time/ticks.js';
import { checkProperty } from '../../support/property.js';

const HOUR_MS = 3_600_000;

function labels(from, to, minStepMs, zone) {
  const stepMs = tickInterval(minStepMs);
  const ticksMs = timeTicks(Date.parse(from), Date.parse(to), stepMs, zone);
  return ticksMs.map((atMs) => tickLabel(ENGLISH, atMs, stepMs, zone)).join(' | ');
}

test('ticks fall on the round times of a half-hour zone, and midnight shows its date', () => {
  assert.equal(labels('2026-09-26T12:00Z', '2026-09-27T01:00Z', 5 * HOUR_MS, 'Asia/Kolkata'), '18:00 | Sep 27 | 06:00');
  assert.equal(labels('2026-09-26T12:00Z', '2026-09-26T14:00Z', HOUR_MS, 330), '18:00 | 19:00');
});

test('a repeated hour has two ticks and a skipped one has none', () => {
  const zone = 'America/New_York';
  assert.equal(labels('2026-11-01T04:00Z', '2026-11-01T07:00Z', HOUR_MS, zone), 'Nov 1 | 01:00 | 01:00 | 02:00');
  assert.equal(labels('2026-03-08T06:00Z', '2026-03-08T08:00Z', HOUR_MS, zone), '01:00 | 03:00 | 04:00');
  assert.equal(labels('2026-03-08T05:00Z', '2026-03-08T17:00Z', 6 * HOUR_MS, zone), 'Mar 8 | 06:00 | 12:00');
});

test('labels reach from milliseconds to months', () => {
  assert.equal(labels('2026-09-26T12:00:00.1Z', '2026-09-26T12:00:00.4Z', 150, 'UTC'), '12:00:00.200 | 12:00:00.400');
  assert.equal(labels('2026-09-26T12:00:01Z', '2026-09-26T12:00:31Z', 11_000, 'UTC'), '12:00:15 | 12:00:30');
  assert.equal(labels('2026-09-20T00:00Z', '2026-09-30T00:00Z', 120 * HOUR_MS, 'UTC'), 'Sep 21 | Sep 28');
  assert.equal(labels('2026-09-20T00:00Z', '2027-02-01T00:00Z', 2000 * HOUR_MS, 'UTC'), 'Oct 2026 | Jan 2027');
});

test('ticks rise, stay in range, and are about as many as fit', () =>
  checkProperty(
    fc.property(
      fc.integer({ min: Date.UTC(2020, 0), max: Date.UTC(2035, 0) }),
      fc.integer({ min: 4, max: 38 }),
      fc.constantFrom(undefined, 'America/New_York', 'Asia/Kathmandu', 'Australia/Lord_Howe', -210),
      (fromMs, power, zone) => {
        const toMs = fromMs + 2 ** power;
        const ticksMs = timeTicks(fromMs, toMs, tickInterval(2 ** power / 10), zone);
        assert.ok(ticksMs.length >= 3 && ticksMs.length <= 12, `${ticksMs.length} ticks`);
        assert.ok(ticksMs.every((atMs, index) => atMs > (ticksMs[index - 1] ?? fromMs - 1) && atMs <= toMs));
      },
    ),
  ));
