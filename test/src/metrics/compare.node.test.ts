import assert from 'node:assert/strict';
import { test } from 'node:test';
import { metricOf } from '../../../src/metrics/catalog.js';
import { loadChart } from '../../../src/metrics/load-chart.js';
import { clientFor } from '../../../src/oap/client.js';
import { sampleOap } from '../../support/sample-oap.js';

const HOUR_MS = 3_600_000;
const SATURDAY = '2026-09-26T12:20Z';
const iso = (epochMs) => new Date(epochMs).toISOString().slice(5, 16);

/** One commit in every hour, so a period's total is its length. Gives the step, then each period and its total. */
async function compare(query, { now = SATURDAY, zone = 'UTC', retention = {} } = {}) {
  const nowMs = Date.parse(now);
  const events = Array.from({ length: 2200 }, (_, hours) => ({
    atMs: nowMs - 10 * 60_000 - hours * HOUR_MS,
    service: 'Agent',
    metric: 'commits',
    value: 1,
  }));
  const sample = sampleOap({ now: nowMs, zone, events, retention: { minute: 7, hour: 90, day: 90, ...retention } });
  const { chart } = await loadChart(
    clientFor(sample.endpoint, sample.fetch),
    { metric: metricOf('agent', 'commits'), compare: true, timeZone: 'UTC', ...query },
    { signal: new AbortController().signal },
  );
  if (!chart.comparison) return null;
  const { bucket, current, previous } = chart.comparison;
  return [bucket, ...[current, previous].map(({ range, total }) => `${iso(range.fromMs)} ${iso(range.toMs)} ${total}`)];
}

const CASES = {
  'today, with the same hours of yesterday': [
    [{ from: 'now/d' }],
    ['hour', '09-26T00:00 09-26T12:00 12', '09-25T00:00 09-25T12:00 12'],
  ],
  'this week, with the same days of last week': [
    [{ from: 'now / W', to: 'now/w' }],
    ['hour', '09-21T00:00 09-26T12:00 132', '09-14T00:00 09-19T12:00 132'],
  ],
  'this month, with the same dates of last month': [
    [{ from: 'now/M' }],
    ['day', '09-01T00:00 09-26T00:00 600', '08-01T00:00 08-26T00:00 600'],
  ],
  'the end of March, only as far as February goes': [
    [{ from: 'now/M' }, { now: '2026-03-31T12:20Z' }],
    ['day', '03-01T00:00 03-29T00:00 672', '02-01T00:00 03-01T00:00 672'],
  ],
  'a whole month, with the whole month before': [
    [{ from: 'now-1M/M', to: 'now-1M/M' }, { now: '2026-03-10T12:20Z' }],
    ['day', '02-01T00:00 03-01T00:00 672', '01-01T00:00 02-01T00:00 744'],
  ],
  'several days, with as many before them': [
    [{ from: 'now-2d/d' }],
    ['hour', '09-24T00:00 09-26T12:00 60', '09-21T00:00 09-23T12:00 60'],
  ],
  'a week after the clocks changed, from midnight to midnight': [
    [
      { from: 'now/w', timeZone: 'America/New_York' },
      { now: '2026-11-03T17:20Z', zone: 'America/New_York' },
    ],
    ['hour', '11-02T05:00 11-03T17:00 36', '10-26T04:00 10-27T16:00 36'],
  ],
  'yesterday, with no hour in both periods where OAP’s hours start at half past': [
    [{ from: 'now-1d/d', to: 'now-1d/d' }, { zone: 'Asia/Kolkata' }],
    ['hour', '09-24T23:30 09-25T23:30 24', '09-23T23:30 09-24T23:30 24'],
  ],
  'in hours, where last week’s minutes have expired': [
    [{ from: 'now/w' }, { now: '2026-09-21T02:20Z' }],
    ['hour', '09-21T00:00 09-21T02:00 2', '09-14T00:00 09-14T02:00 2'],
  ],
  'in days, where the earlier hours have expired': [
    [{ from: 'now-10d' }, { retention: { hour: 15 } }],
    ['day', '09-16T00:00 09-26T00:00 240', '09-06T00:00 09-16T00:00 240'],
  ],
  'nothing, where no step reaches back': [[{ from: 'now/M' }, { retention: { hour: 40, day: 40 } }], null],
};

for (const [name, [inputs, expected]] of Object.entries(CASES)) {
  test(`compares ${name}`, async () => assert.deepEqual(await compare(...inputs), expected));
}
