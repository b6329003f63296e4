import assert from 'node:assert/strict';
import { test } from 'node:test';
import { padWindow, planWindow, windowDuration } from '../../../src/time/buckets.js';
import { parseRange } from '../../../src/time/range.js';

// 17:50:30 on the server's clock.
const nowMs = Date.parse('2026-09-26T12:20:30Z');
const BANYANDB = { minute: 7, hour: 15, day: 15, coldMinute: -1, coldHour: -1, coldDay: -1 };

function plan(from, to, retention = {}, coldStage = false) {
  const server = { nowMs, offsetMinutes: 330, retentionDays: { ...BANYANDB, ...retention } };
  return planWindow(parseRange({ from, to, timeZone: 'UTC' }, nowMs), server, coldStage);
}
const text = (window) => Object.values(windowDuration(window)).join(' / ');

test('the step follows the span, on the buckets of the server', () => {
  assert.equal(text(plan('now-4h')), '2026-09-26 1350 / 2026-09-26 1750 / MINUTE');
  assert.equal(text(plan('now-241m')), '2026-09-26 13 / 2026-09-26 17 / HOUR');
  assert.equal(text(plan('now-14d')), '2026-09-12 17 / 2026-09-26 17 / HOUR');
  assert.equal(text(plan('now-20d', 'now', { day: 90 })), '2026-09-06 / 2026-09-26 / DAY');
  assert.equal(plan('now-24h').fromMs, Date.parse('2026-09-25T11:30Z'));
});

test('to is exclusive', () => {
  assert.equal(text(plan('2026-09-26T10:00Z', '2026-09-26T10:02Z')), '2026-09-26 1530 / 2026-09-26 1531 / MINUTE');
});

test('an old range takes a step that has not expired', () => {
  assert.equal(plan('now-8d', 'now-8d+1h').bucket, 'hour');
  assert.equal(plan('now-20d', 'now-20d+1h', { day: 90 }).bucket, 'day');
});

test('a range is clipped to the buckets that are kept whole', () => {
  assert.equal(text(plan('now-30d')), '2026-09-12 / 2026-09-26 / DAY');
  assert.equal(text(plan('now-10d', 'now', { hour: 7, day: 7 })), '2026-09-19 18 / 2026-09-26 17 / HOUR');
  assert.throws(() => plan('now-30d', 'now-20d'), { code: 'past-retention', message: /15.*later range/ });
});

test('the cold stage reaches further back, only when asked for', () => {
  const cold = { coldMinute: 60 };
  assert.equal(text(plan('now-65d', 'now-65d+1m', cold, true)), '2026-07-23 1750 / 2026-07-23 1751 / MINUTE / true');
  assert.throws(() => plan('now-65d', 'now-65d+1m', cold), { code: 'past-retention' });
});

test('padding never passes 501 buckets', () => {
  assert.equal(text(padWindow(plan('now-4h'), 2)), '2026-09-26 1150 / 2026-09-26 1950 / MINUTE');
  assert.equal(text(padWindow(plan('now-500d', 'now', { day: 999 }), 1)), '2025-05-14 / 2026-09-26 / DAY');
});
