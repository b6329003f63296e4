// The README's snippet with timeline, transcript and evidence panel, beside the floor: `fetch` + `response.json()` in
// an open page.
import { figures, goalRow, growthRows, loadingRows, readingRows } from './conversations/rows.js';
import { compare, documentsFor, floorOf, runOn } from './conversations/runs.js';
import { startTabs } from './conversations/tabs.js';
import { generatedDocument } from './documents.js';

async function read({ call }, facts) {
  const perFrame = (result) => ({ ...result, frameCpuMs: result.cpuMs / result.gapsMs.length });
  const [select, reselect] = [await call('select', facts.farSteps[0]), await call('select', facts.farSteps[1])];
  await call('select', facts.biggestTalkInput);
  return {
    select,
    reselect,
    open: await call('openTalk'),
    scroll: perFrame(await call('scroll')),
    pan: perFrame(await call('panAndZoom')),
    search: await call('search', facts.word, facts.wordHits),
    vainSearch: await call('search', 'the test of no such words', 0),
    insights: await call('openInsights', facts),
  };
}

export default async function* ({ files, runs, seed }) {
  const documents = documentsFor({ files, seed });
  const tabs = await startTabs();
  try {
    const results = new Map();
    let unitMs = documents.has('large')
      ? undefined
      : figures(await runOn([generatedDocument('large', seed)], runs, (url) => floorOf(tabs, url)), 'ms');
    for (const name of new Set(['large', ...documents.keys()])) {
      if (!documents.has(name)) continue;
      const measured = await runOn(documents.get(name), runs, (url, facts) =>
        compare(tabs, url, facts, { readOn: read }),
      );
      results.set(name, measured);
      unitMs ??= figures(measured, 'floor.ms');
      yield* loadingRows(name, measured);
      yield* readingRows(name, measured, unitMs);
    }
    if (results.has('tenfold') && results.has('large')) yield* growthRows(results.get('tenfold'), results.get('large'));

    const [[name, [path]]] = documents.has('large') ? [['large', documents.get('large')]] : documents;
    const slow = await runOn([path], runs, (url, facts) => compare(tabs, url, facts), '--gzip', '--mbit', '50');
    const [loadedMs, floorMs] = [figures(slow, 'load.ms'), figures(slow, 'floor.ms')];
    const goal = name === 'large' ? [1, 1.6] : [];
    yield goalRow(`${name}, gzip at 50 Mbit/s: fully loaded ÷ floor's time`, loadedMs, floorMs, goal);
  } finally {
    await tabs.close();
  }
}
