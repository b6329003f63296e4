import assert from 'node:assert/strict';
import { it } from 'node:test';
import { bucketsPerBar, joinBuckets } from '../../../src/metrics/bars.js';

const HOUR_MS = 3_600_000;

function chartOf(bucket, from, values) {
  const [fromMs, stepMs] = [Date.parse(from), bucket === 'day' ? 24 * HOUR_MS : HOUR_MS];
  return {
    range: { bucket, fromMs, toMs: fromMs + values.length * stepMs },
    timesMs: values.map((_, index) => fromMs + index * stepMs),
    series: [{ name: 'a', values, total: null }],
  };
}
const starts = ({ timesMs }) => timesMs.map((atMs) => new Date(atMs).toISOString().slice(5, 13));

it('takes a coarser step for a narrower chart', () => {
  const week = chartOf('hour', '2026-09-01T00:00Z', Array(168).fill(1));
  assert.deepEqual(
    [1400, 740, 360, 100].map((widthPx) => bucketsPerBar(week, widthPx)),
    [1, 2, 6, 24],
  );
});

it('joins hours on the reader’s clock, and keeps zero apart from no data', () => {
  // 01:00 to 10:00 in Tokyo.
  const chart = chartOf('hour', '2026-09-01T16:00Z', [1, 2, null, null, null, null, 0, null, 5]);
  const joined = joinBuckets(chart, 3, { timeZone: 'Asia/Tokyo', offsetMinutes: 0 });
  assert.deepEqual(starts(joined), ['09-01T16', '09-01T18', '09-01T21', '09-02T00']);
  assert.deepEqual(joined.series[0].values, [3, null, 0, 5]);
});

it('gives the day on which clocks go back its 25 hours', () => {
  const chart = chartOf('hour', '2026-10-24T22:00Z', Array(49).fill(1));
  assert.deepEqual(joinBuckets(chart, 24, { timeZone: 'Europe/Berlin', offsetMinutes: 0 }).series[0].values, [25, 24]);
});

it('starts weeks on OAP’s Mondays', () => {
  // From Saturday 5 September at UTC+8.
  const chart = chartOf('day', '2026-09-04T16:00Z', Array(10).fill(1));
  const joined = joinBuckets(chart, 7, { timeZone: 'America/New_York', offsetMinutes: 480 });
  assert.deepEqual(joined.series[0].values, [2, 7, 1]);
});
