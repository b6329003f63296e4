// Timeline, transcript and evidence panel on one page, beside the floor: `fetch` + `response.json()` in an empty page.
// The two sides take turns, each in a new tab, and the runs go round the seeds.
import { basename } from 'node:path';
import { factsOf } from './conversations/facts.js';
import { figures, goalRow, growthRows, loadingRows, readingRows } from './conversations/rows.js';
import { startTabs } from './conversations/tabs.js';
import { generatedDocument, VIEW_PATH } from './documents.js';
import { startDocumentServer, startGatewayCommand } from './processes.js';

const SEEDS_BY_PRESET = { large: 3, huge: 2, 'one-talk': 2, tenfold: 1, small: 2 };
const fromOap = (endpoint: string) => ({ endpoint, service: 'Bench', instance: 'bench', conversation: 'bench' });

/** The paths for each kind of document. Files such as `large.json` and `large-7.json` count as seeds of that preset. */
function documentsFor({ files, seed }): Map<string, string[]> {
  const presets = Object.keys(SEEDS_BY_PRESET);
  const kindOf = (path: string) =>
    presets.find((preset) => preset === basename(path).replace(/(-\d+)?\.json$/, '')) ?? basename(path);
  if (files.length > 0)
    return new Map(files.map(kindOf).map((kind) => [kind, files.filter((path) => kindOf(path) === kind)]));
  const generate = (preset: string) =>
    Array.from({ length: SEEDS_BY_PRESET[preset] }, (_, index) => generatedDocument(preset, seed + index));
  return new Map(presets.map((preset) => [preset, generate(preset)]));
}

/** Gives `work(url, facts)` its share of the runs on each document, and returns all its results. */
async function runOn(paths: string[], runs: number, work, ...serverFlags: string[]) {
  const results = [];
  for (const [index, path] of paths.slice(0, runs).entries()) {
    const facts = factsOf(path);
    const server = await startDocumentServer(path, ...serverFlags);
    try {
      for (let run = index; run < runs; run += paths.length) results.push(await work(server.url, facts));
    } finally {
      await server.stop();
    }
  }
  return results;
}

async function memorySince(tab, beforeMb: number) {
  const memoryMb = await tab.memoryMb();
  return { memoryMb, addedMb: memoryMb - beforeMb };
}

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
  const floorOf = (url: string) =>
    tabs.inNewTab(async (tab) => {
      const beforeMb = await tab.memoryMb();
      return { ...(await tab.call('floor', url + VIEW_PATH)), ...(await memorySince(tab, beforeMb)) };
    });
  const compare = async (url: string, facts, { inputs = fromOap(url), entries, readsOn = false } = {}) => ({
    floor: await floorOf(url),
    ...(await tabs.inNewTab(async (tab) => {
      await tab.call('importWidgets', ...(entries ? [entries] : []));
      const beforeMb = await tab.memoryMb();
      const load = await tab.call('load', inputs, facts);
      return { load, ...(readsOn && { ...(await memorySince(tab, beforeMb)), ...(await read(tab, facts)) }) };
    })),
  });

  try {
    const results = new Map();
    let unitMs = documents.has('large')
      ? undefined
      : figures(await runOn([generatedDocument('large', seed)], runs, floorOf), 'ms');
    for (const name of new Set(['large', ...documents.keys()])) {
      if (!documents.has(name)) continue;
      const measured = await runOn(documents.get(name), runs, (url, facts) => compare(url, facts, { readsOn: true }));
      results.set(name, measured);
      unitMs ??= figures(measured, 'floor.ms');
      yield* loadingRows(name, measured);
      yield* readingRows(name, measured, unitMs);
    }
    if (results.has('tenfold') && results.has('large')) yield* growthRows(results.get('tenfold'), results.get('large'));

    // The other ways in, on one document.
    const [[name, [path]]] = documents.has('large') ? [['large', documents.get('large')]] : documents;
    const slow = await runOn([path], runs, compare, '--gzip', '--mbit', '50');
    const [loadedMs, floorMs] = [figures(slow, 'load.ms'), figures(slow, 'floor.ms')];
    const goal = name === 'large' ? [1, 1.6] : [];
    yield goalRow(`${name}, gzip at 50 Mbit/s: fully loaded ÷ floor's time`, loadedMs, floorMs, goal);

    const ways = {
      'from src': (url, facts) => compare(url, facts, { inputs: { src: url + VIEW_PATH } }),
      'with all.js': (url, facts) => compare(url, facts, { entries: ['all'] }),
      // As when the reader picks another conversation: the code has run before.
      'second in its page': async (url, facts) => ({
        floor: await tabs.inNewTab(({ call }) => call('floor', url).then(() => call('floor', url))),
        load: await tabs.inNewTab(async ({ call }) => {
          await call('importWidgets');
          await call('load', { src: `${url}/first` }, facts);
          return call('load', { src: `${url}/second` }, facts);
        }),
      }),
    };
    for (const [way, work] of Object.entries(ways))
      yield* loadingRows(`${name}, ${way}`, await runOn([path], runs, work));

    const oap = await startDocumentServer(path, '--gzip');
    const gateway = await startGatewayCommand(oap.url, '--allow-origin', tabs.origin);
    try {
      const [facts, through] = [factsOf(path), []];
      for (let run = 0; run < runs; run++) through.push(await compare(`${gateway.url}/oap`, facts));
      yield* loadingRows(`${name}, both sides gzipped through the gateway`, through);
    } finally {
      await Promise.all([gateway.stop(), oap.stop()]);
    }
  } finally {
    await tabs.close();
  }
}
