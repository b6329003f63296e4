import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatBytes, formatCompact, formatDuration, formatInstant, formatPercent } from '../../../src/text/format.js';
import { ENGLISH, Locale } from '../../../src/text/locale.js';
import { describeBuckets } from '../../../src/metrics/describe.js';

test('durations show their two largest units', () => {
  const cases = { 0: '0ms', 450: '450ms', 12_340: '12.3s', 59_990: '1m', 245_000: '4m 5s', 93_600_000: '1d 2h' };
  for (const [ms, text] of Object.entries(cases)) assert.equal(formatDuration(ENGLISH, Number(ms)), text);
});

test('a percentage is never rounded to nothing or everything', () => {
  const shown = [0, 0.01, 42.26, 99.99, 100].map((percent) => formatPercent(ENGLISH, percent));
  assert.deepEqual(shown, ['0%', '<0.1%', '42.3%', '>99.9%', '100%']);
});

test('numbers follow the language', () => {
  assert.equal(formatCompact(ENGLISH, 1_234_567), '1.23M');
  assert.equal(formatCompact(new Locale('ja'), 1_234_567), '123万');
  assert.equal(formatCompact(ENGLISH, 610_123), '610K');
  assert.equal(formatCompact(new Locale('de'), 610_123), '610.123');
  assert.equal(formatBytes(ENGLISH, 19_400_000), '19.4MB');
  assert.equal(formatDuration(new Locale('de'), 17_880_000).replace(/\s/g, ' '), '4 Std. 58 Min.');
});

test('an instant is shown in the given zone, and an impossible one is not shown', () => {
  assert.equal(
    formatInstant(ENGLISH, Date.UTC(2026, 0, 5, 20), 'Asia/Kolkata', 'minute', Date.UTC(2026, 5)),
    'Jan 6, 01:30',
  );
  assert.equal(formatInstant(ENGLISH, 1e300, 'UTC'), '–');
});

test('a date in another year names it, by the calendar of its zone', () => {
  const [atMs, nowMs] = [Date.UTC(2025, 11, 31, 20), Date.UTC(2026, 0, 2)];
  assert.equal(formatInstant(ENGLISH, atMs, 'UTC', 'minute', nowMs), 'Dec 31, 2025, 20:00');
  assert.equal(formatInstant(ENGLISH, atMs, 'Asia/Tokyo', 'minute', nowMs), 'Jan 1, 05:00');
  assert.equal(formatInstant(ENGLISH, Date.UTC(2001, 0, 5), 'UTC'), 'Jan 5, 2001, 00:00');
});

test('a range that reaches into another year names both', () => {
  const zones = { timeZone: 'UTC', offsetMinutes: 0, nowMs: Date.UTC(2027, 0, 2) };
  const describe = (fromMs, toMs) => describeBuckets(ENGLISH, { fromMs, toMs, bucket: 'minute' }, zones);
  assert.equal(describe(Date.UTC(2025, 11, 25), zones.nowMs), 'Dec 25, 2025, 00:00 – Jan 2, 2027, 00:00');
  assert.equal(describe(Date.UTC(2026, 0, 2), zones.nowMs), 'Jan 2, 2026, 00:00 – Jan 2, 2027, 00:00');
  assert.equal(describe(Date.UTC(2026, 0, 2, 9), Date.UTC(2026, 0, 2, 10)), 'Jan 2, 2026, 09:00 – 10:00');
});
