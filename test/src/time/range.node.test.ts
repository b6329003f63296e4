import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseRange, parseTime } from '../../../src/time/range.js';
import { WidgetError } from '../../../src/widget-error.js';
import { checkProperty } from '../../support/property.js';

// A Tuesday, two days after New York's clocks went forward.
const NOW_MS = Date.parse('2026-03-10T15:20:30.400Z');
const ZONES = ['UTC', 'America/New_York', 'Asia/Kolkata', 'Australia/Lord_Howe', 'America/Santiago'];
const instants = fc.integer({ min: Date.UTC(2020, 0), max: Date.UTC(2035, 0) });
const clock = (epochMs, timeZone) => new Date(epochMs).toLocaleString('sv-SE', { timeZone });

for (const [text, edge, zone, expected] of [
  ['now', 'to', 'UTC', '2026-03-10T15:20:30.400Z'],
  ['now-90m', 'from', 'UTC', '2026-03-10T13:50:30.400Z'],
  [' Now - 7 Days ', 'from', 'UTC', '2026-03-03T15:20:30.400Z'],
  ['NOW-24H', 'from', 'UTC', '2026-03-09T15:20:30.400Z'],
  ['now-7d', 'from', 'America/New_York', '2026-03-03T16:20:30.400Z'],
  ['now-1M', 'from', 'UTC', '2026-02-10T15:20:30.400Z'],
  ['now+21d-1mo', 'from', 'UTC', '2026-02-28T15:20:30.400Z'],
  ['now/d', 'from', 'Asia/Kolkata', '2026-03-09T18:30Z'],
  ['now/d', 'to', 'Asia/Kolkata', '2026-03-10T18:30Z'],
  ['now/h', 'from', 'Asia/Kolkata', '2026-03-10T14:30Z'],
  ['now-2d/d', 'from', 'America/New_York', '2026-03-08T05:00Z'],
  ['now-2d/d', 'to', 'America/New_York', '2026-03-09T04:00Z'],
  ['now-d/d+9h', 'from', 'UTC', '2026-03-09T09:00Z'],
  ['now/w', 'from', 'UTC', '2026-03-09T00:00Z'],
  ['now-1M/M', 'to', 'UTC', '2026-03-01T00:00Z'],
  ['now/Q', 'to', 'UTC', '2026-04-01T00:00Z'],
  ['now/y', 'from', 'America/New_York', '2026-01-01T05:00Z'],
  ['2026-03-01', 'from', 'Asia/Kolkata', '2026-02-28T18:30Z'],
  ['20260301', 'from', 'UTC', '2026-03-01T00:00Z'],
  ['20260301T101500', 'from', 'UTC', '2026-03-01T10:15Z'],
  ['2026-03-01  10:15', 'from', 'America/New_York', '2026-03-01T15:15Z'],
  ['2026-03-01t10:15:00,25z', 'from', 'Asia/Kolkata', '2026-03-01T10:15:00.250Z'],
  ['2026-03-01T10:15-0330', 'from', 'UTC', '2026-03-01T13:45Z'],
  ['2026-09-06', 'from', 'America/Santiago', '2026-09-06T04:00Z'],
  ['1772360100', 'from', 'UTC', '2026-03-01T10:15Z'],
  ['1772360100250', 'from', 'UTC', '2026-03-01T10:15:00.250Z'],
]) {
  test(`reads ${edge}="${text}" in ${zone}`, () => {
    assert.equal(new Date(parseTime(text, edge, NOW_MS, zone)).toISOString(), new Date(expected).toISOString());
  });
}

test('defaults to the last 24 hours', () => {
  assert.deepEqual(parseRange({ from: ' ' }, NOW_MS), { fromMs: NOW_MS - 86_400_000, toMs: NOW_MS });
});

for (const [inputs, message] of [
  [{ from: '${__from}' }, /from="\$\{__from\}".*now-7d.*ISO 8601.*epoch/],
  [{ to: '03/04/2026' }, /Cannot read to=/],
  [{ from: 'now-7' }, /Cannot read from=/],
  [{ from: 'now-1 5m' }, /Cannot read from=/],
  [{ from: 'now-999999999y' }, /Cannot read from=/],
  [{ from: '2026-02-30' }, /Cannot read from=/],
  [{ from: '2026-03-01T25:00' }, /Cannot read from=/],
  [{ from: '202603011015' }, /Cannot read from=/],
  [{ from: 'NOW-5M' }, /minutes or months/],
  [{ from: '2026-03-08 02:30', timeZone: 'America/New_York' }, /skips or repeats from=/],
  [{ from: '2025-11-02 01:30', timeZone: 'America/New_York' }, /skips or repeats from=/],
  [{ from: 'now', to: 'now-1h' }, /from="now" must be before to="now-1h"/],
  [{ from: 'now-501d' }, /at most 500 days/],
]) {
  test(`refuses ${JSON.stringify(inputs)}`, () => {
    assert.throws(() => parseRange(inputs, NOW_MS), { code: 'bad-range', message });
  });
}

test('every way to write an instant gives that instant', () =>
  checkProperty(
    fc.property(instants, fc.constantFrom(...ZONES), (epochMs, zone) => {
      const read = (text) => parseTime(text, 'from', NOW_MS, zone);
      const iso = new Date(epochMs).toISOString();
      for (const text of [iso, ` ${iso.toLowerCase()}\n`, `${epochMs}`, `${epochMs / 1000}`]) {
        assert.equal(read(text), epochMs, text);
      }
      const repeats = [-60, -30, 30, 60].some(
        (minutes) => clock(epochMs + minutes * 60_000, zone) === clock(epochMs, zone),
      );
      if (repeats) assert.throws(() => read(clock(epochMs, zone)), /repeats/);
      else assert.equal(read(clock(epochMs, zone)), epochMs - (epochMs % 1000));
    }),
  ));

test('now/d to now/d is exactly the date that clocks in the zone show', () =>
  checkProperty(
    fc.property(instants, fc.constantFrom(...ZONES), (nowMs, timeZone) => {
      const { fromMs, toMs } = parseRange({ from: 'now/d', to: 'now/d', timeZone }, nowMs);
      const isToday = (epochMs) => clock(epochMs, timeZone).slice(0, 10) === clock(nowMs, timeZone).slice(0, 10);
      assert.deepEqual([fromMs - 1, fromMs, toMs - 1, toMs].map(isToday), [false, true, true, false]);
    }),
  ));

test('any text gives a valid range or a message that names the attribute', () => {
  const pieces = fc.constantFrom(...'now - + / 1 30 999999999 d M y h w 2026 -03 -08 T 02 : . Z'.split(' '), ' ');
  const texts = fc.oneof(
    fc.string(),
    fc.tuple(fc.constantFrom('', 'now-', '2026-03-08'), fc.array(pieces)).map((parts) => parts.flat().join('')),
  );
  return checkProperty(
    fc.property(texts, fc.constantFrom(undefined, ...ZONES), (from, timeZone) => {
      let range;
      try {
        range = parseRange({ from, timeZone }, NOW_MS);
      } catch (error) {
        return error instanceof WidgetError && error.message.includes('from="');
      }
      return Number.isInteger(range.fromMs) && range.fromMs < range.toMs;
    }),
    1000,
  );
});
