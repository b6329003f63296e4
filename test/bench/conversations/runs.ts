// The two sides take turns, each in a new tab, and the runs go round the seeds.
import { basename } from 'node:path';
import { generatedDocument, VIEW_PATH } from '../documents.js';
import { startDocumentServer } from '../processes.js';
import { factsOf } from './facts.js';

const SEEDS_BY_PRESET = { large: 3, huge: 2, 'one-talk': 2, tenfold: 1, small: 2 };
const fromOap = (endpoint: string) => ({ endpoint, service: 'Bench', instance: 'bench', conversation: 'bench' });

/** The paths for each kind of document. Files such as `large.json` and `large-7.json` count as seeds of that preset. */
export function documentsFor({ files, seed }, wanted = Object.keys(SEEDS_BY_PRESET)): Map<string, string[]> {
  const presets = Object.keys(SEEDS_BY_PRESET);
  const kindOf = (path: string) =>
    presets.find((preset) => preset === basename(path).replace(/(-\d+)?\.json$/, '')) ?? basename(path);
  if (files.length > 0)
    return new Map(files.map(kindOf).map((kind) => [kind, files.filter((path) => kindOf(path) === kind)]));
  const generate = (preset: string) =>
    Array.from({ length: SEEDS_BY_PRESET[preset] }, (_, index) => generatedDocument(preset, seed + index));
  return new Map(wanted.map((preset) => [preset, generate(preset)]));
}

/** Gives `work(url, facts)` its share of the runs on each document, and returns all its results. */
export async function runOn(paths: string[], runs: number, work, ...serverFlags: string[]) {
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

export const floorOf = (tabs, url: string) =>
  tabs.inNewTab(async (tab) => {
    const beforeMb = await tab.memoryMb();
    return { ...(await tab.call('floor', url + VIEW_PATH)), ...(await memorySince(tab, beforeMb)) };
  });

/** @param readOn Takes more figures once the conversation has loaded. */
export async function compare(tabs, url: string, facts, { inputs = fromOap(url), entries, readOn } = {}) {
  return {
    floor: await floorOf(tabs, url),
    ...(await tabs.inNewTab(async (tab) => {
      const beforeMb = await tab.memoryMb();
      const load = await tab.load(inputs, facts, entries);
      return { load, ...(readOn && { ...(await memorySince(tab, beforeMb)), ...(await readOn(tab, facts)) }) };
    })),
  };
}
