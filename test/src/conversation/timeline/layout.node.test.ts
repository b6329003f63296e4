import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitTest } from '../../../../src/conversation/timeline/hit-test.js';
import { TimelineLayout } from '../../../../src/conversation/timeline/layout.js';
import { linksOf } from '../../../../src/conversation/timeline/links.js';
import { marksOf } from '../../../../src/conversation/timeline/marks.js';
import { ticksOf } from '../../../../src/conversation/timeline/ruler.js';
import { Scale } from '../../../../src/conversation/timeline/scale.js';
import { Activity } from '../../../../src/conversation/timeline/time-axis.js';
import { LaneTrack } from '../../../../src/conversation/timeline/track.js';
import { ViewState } from '../../../../src/conversation/timeline/view-state.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { checkProperty } from '../../../support/property.js';
import { documentOf, read, START_MS, step, stream, talk } from '../../../support/small-documents.js';

const HOUR_MS = 3_600_000;

async function geometryOf(fields) {
  const layout = new TimelineLayout(await read(documentOf(fields)));
  while (!layout.advance(layout.conversation.stepCount));
  const view = new ViewState();
  view.update(layout, 1092, 400);
  return { view, layout, geometry: view.geometry, indexOf: (id) => layout.conversation.indexOf(id) };
}

function axisOf(...calls: [number, number?][]) {
  const activity = new Activity();
  for (const [afterMs, tookMs = 0] of calls) activity.add(START_MS + afterMs, START_MS + afterMs + tookMs);
  return activity.toAxis();
}
const stretchesOf = ({ stretches }) => stretches.map(({ fromMs, toMs }) => [fromMs - START_MS, toMs - START_MS]);

test('over two idle minutes fold, and a running call counts as work for ten', () => {
  assert.deepEqual(stretchesOf(axisOf([240_001], [0], [120_000])), [
    [0, 120_000],
    [240_001, 240_001],
  ]);
  assert.deepEqual(stretchesOf(axisOf([0, 600_000])), [[0, 600_000]]);
  assert.deepEqual(stretchesOf(axisOf([0, HOUR_MS])), [
    [0, 0],
    [HOUR_MS, HOUR_MS],
  ]);
});

test('the axis keeps order, and maps positions back to their times', () =>
  checkProperty(
    fc.property(fc.uniqueArray(fc.nat(20 * HOUR_MS), { minLength: 1, size: 'large' }), (times) => {
      const axis = axisOf(...times.map((afterMs) => [afterMs] as [number]));
      const positions = new Map(times.map((afterMs) => [afterMs, axis.positionOf(START_MS + afterMs)]));
      for (const [afterMs, position] of positions)
        assert.ok(Math.abs(axis.timeAt(position) - START_MS - afterMs) < 0.5);
      const ordered = times.toSorted((a, b) => a - b).map((afterMs) => positions.get(afterMs));
      assert.ok(ordered.every((position, index) => index === 0 || position > ordered[index - 1]));
    }),
  ));

test('zooming from days to milliseconds keeps the instant under the pointer', () => {
  const axis = axisOf([0, 60_000], [30 * HOUR_MS, 500_000], [72 * HOUR_MS, 60_000]);
  let scale = new Scale(axis, 100, 1100);
  const atMs = START_MS + 30 * HOUR_MS + 123_456;
  const x = scale.xOf(atMs);
  for (let turn = 0; turn < 40; turn++) scale = Scale.of(axis, 100, 1100, scale.zoomed(2, x).range);
  assert.equal(Math.round(scale.range.toMs - scale.range.fromMs), 10);
  assert.ok(Math.abs(scale.xOf(atMs) - x) < 1);
  assert.ok(ticksOf(scale, ENGLISH, 'Asia/Kolkata').some(({ label }) => label === '20:32:03.456'));
  assert.ok(scale.zoomed(0, x).isWhole);
});

test('a track filled in any batches is sorted, stacked and searched like one filled at once', () =>
  checkProperty(
    fc.property(
      fc.array(fc.tuple(fc.nat(3000), fc.nat(12), fc.nat(50)), { minLength: 1, maxLength: 700, size: 'max' }),
      fc.integer({ min: 1, max: 200 }),
      fc.nat(),
      (rows, batch, pick) => {
        const columns: any = { timeMs: rows.map(([at]) => at + 1), endMs: rows.map(([at, took]) => at + 1 + took) };
        const weigh = (index) => rows[index][2];
        const [track, atOnce] = [new LaneTrack(columns), new LaneTrack(columns)];
        rows.forEach((_, index) => {
          atOnce.add(index);
          track.add(index);
          if (index % batch && index < rows.length - 1) return;
          track.settle();
          const from = pick % (index + 1);
          const found = track.heaviest(weigh, from, index + 1);
          assert.equal(found < 0 ? 0 : weigh(found), Math.max(...track.steps.slice(from).map(weigh)));
        });
        atOnce.settle();
        assert.deepEqual(
          track.steps,
          [...rows.keys()].sort((a, b) => rows[a][0] - rows[b][0]),
        );
        assert.deepEqual([track.slot, track.slots, track.reachMs], [atOnce.slot, atOnce.slots, atOnce.reachMs]);
      },
    ),
  ));

test('30,000 steps make no more marks than there are pixels, and the one failure is what a click hits', async () => {
  const steps = Array.from({ length: 30_000 }, (_, row) => step('tool', `s${row}`, row, { failed: row === 12_345 }));
  const { geometry, indexOf } = await geometryOf({ talks: [talk('t', steps)] });
  const row = geometry.rows.ofStep(0);
  const marks = marksOf(row.track, geometry.scale);
  assert.ok(marks.length < 400);
  assert.equal(
    marks.reduce((sum, { from, to }) => sum + to - from, 0),
    30_000,
  );
  assert.equal(hitTest(geometry, geometry.scale.xOf(START_MS + 12_345_000), row.top + 9, 5).step, indexOf('s12345'));
});

test('parallel calls share their lane, and each spans request to result', async () => {
  const call = (id, row, tookMs) => step('tool', id, row, { request_to_result_ms: tookMs });
  const { geometry, indexOf } = await geometryOf({ talks: [talk('t', [call('a', 0, 10_000), call('b', 1, 4000)])] });
  const { top, height } = geometry.rows.ofStep(0);
  const at = (seconds, share) =>
    hitTest(geometry, geometry.scale.xOf(START_MS + seconds * 1000), top + share * height, 5)?.step;
  assert.deepEqual([at(3, 0.25), at(3, 0.75), at(9, 0.25)], ['a', 'b', 'a'].map(indexOf));
});

test('subagents share a row unless they overlap, and links tell exact from inferred', async () => {
  const spans = { a: [1, 5], b: [3, 8], c: [6, 9] };
  const edges = [
    ['a', 'exact_unique'],
    ['b', 'strong_inference'],
    ['c', 'exact_ambiguous'],
  ].map(([name, quality]) => ({ type: 'starts', dir: 'out', other: `stream/${name}`, quality }));
  const { layout, view, indexOf } = await geometryOf({
    streams: ['main', 'a', 'b', 'c'].map((name) => stream(name)),
    talks: [
      talk('t', [step('agent.call', 'go', 0, { edges })]),
      ...Object.entries(spans).map(([name, rows]) =>
        talk(
          name,
          rows.map((row) => step('tool', name + row, row, { stream: name })),
          { stream: name },
        ),
      ),
    ],
  });
  assert.deepEqual(
    layout.subagentRows.map((row) => row.map(({ stream }) => stream)),
    [[1, 3], [2]],
  );
  assert.deepEqual(
    linksOf(layout, indexOf('go')).map(({ atMs, isExact }) => [atMs - START_MS, isExact]),
    [
      [1000, true],
      [3000, false],
      [6000, false],
    ],
  );

  const expanded = () =>
    view.geometry.rows.list.filter(({ kind }) => kind === 'title').map(({ strand }) => strand.stream);
  view.toggle(layout.strands[3]);
  view.reveal({ step: indexOf('a1') });
  view.reveal({ step: indexOf('b3') });
  assert.deepEqual(expanded(), [3, 2], 'only what the reader expanded stays open');
});
