import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatBytes, formatCompact, formatDuration, formatInstant, formatPercent } from '../../src/format.js';
import { ENGLISH, Locale } from '../../src/locale.js';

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
  assert.equal(formatInstant(ENGLISH, Date.UTC(2026, 0, 5, 20), 'Asia/Kolkata'), 'Jan 6, 01:30');
  assert.equal(formatInstant(ENGLISH, 1e300, 'UTC'), '–');
});
