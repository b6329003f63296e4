// Rollup makes a chunk for each set of entries that share a module: dozens of tiny files, each with its own round trip
// and a poor gzip ratio. Here a chunk is instead all the modules that the elements with a size budget use in the same
// way, so that those fetch few files and no module that they do not import. Other elements may fetch a little more
// than they use. What no element with a budget needs is left to Rollup.
//
// Whoever uses a module also uses its imports, at least as early. So these chunks cannot import each other in a circle.
import { basename, resolve } from 'node:path';
import type { ManualChunkMeta, OutputOptions } from 'rollup';
import { SIZE_BUDGETS } from './size-budgets.js';

/** Chunks so small that a file of their own would cost more than their code. */
const JOINED_CHUNKS: Record<string, string> = { gauge: 'gauge-chart' };

const isDefinition = (id: string) => basename(id) === 'define.ts';

/** The modules that some others import, directly or not. The elements that a layout holds count for themselves. */
function reachedFrom(
  ids: string[],
  graph: ManualChunkMeta,
  { lazily = false, notThrough = [] as string[] } = {},
): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) {
    const module = graph.getModuleInfo(id);
    if (!module) continue;
    for (const next of [...module.importedIds, ...(lazily ? module.dynamicallyImportedIds : [])]) {
      if (!isDefinition(next) && !notThrough.includes(next)) reached.add(next);
    }
  }
  return reached;
}

/** Names such as `gauge-chart` for what those two import, and `chart-surface` for what the chart loads to draw. */
function chunkNamer(graph: ManualChunkMeta): (id: string) => string | undefined {
  const budgets = SIZE_BUDGETS.filter(({ file, tag }) => file === `${tag}.js`).map(({ tag, drawsWith }) => {
    const entry = resolve(`components/${tag}/define.ts`);
    const name = tag.split('-').at(-1)!;
    const lazyModules = drawsWith.map((path) => resolve(path));
    return {
      entry,
      name,
      lazyName: `${name}-${basename(drawsWith[0] ?? '', '.ts')}`,
      atOnce: reachedFrom([entry], graph),
      later: reachedFrom(lazyModules, graph),
    };
  });
  const otherEntries = [...graph.getModuleIds()].filter(
    (id) => isDefinition(id) && !budgets.some(({ entry }) => entry === id),
  );
  const usedByOthers = reachedFrom(otherEntries, graph, { lazily: true });
  // What a table shares with the plot must not bring uPlot with it.
  const notThrough = SIZE_BUDGETS.flatMap(({ drawsWith }) => drawsWith.map((path) => resolve(path)));
  const usedWithoutDrawing = reachedFrom(otherEntries, graph, { lazily: true, notThrough });

  return (id) => {
    const users = budgets.flatMap(({ name, lazyName, atOnce, later }) =>
      atOnce.has(id) ? name : !later.has(id) ? [] : usedWithoutDrawing.has(id) ? name : lazyName,
    );
    // An element's own code stays apart: others have no use for it, and loading its entry defines the tag.
    const isShared = users.length > 1 || (users.length === 1 && usedByOthers.has(id));
    const name = users.join('-');
    return isShared ? (JOINED_CHUNKS[name] ?? name) : undefined;
  };
}

export function budgetChunks(): OutputOptions {
  let nameOf: ReturnType<typeof chunkNamer> | undefined;
  return { manualChunks: (id, graph) => (nameOf ??= chunkNamer(graph))(id), onlyExplicitManualChunks: true };
}

/**
 * The chunks of `all.js` that a first picture waits for, each with the lazy modules that it starts from. A chunk takes
 * all that these import, unless an earlier chunk has it. So whatever an element needs, it asks for at once, and the
 * timeline does not wait for the Markdown parser. Left to Rollup, three views would fetch thirty files in two rounds.
 */
const CONVERSATION_CHUNKS = {
  conversation: [
    'components/shared/conversation/reader-code.ts',
    'src/conversation/loading/saved-code.ts',
    'components/conversation-timeline/view.ts',
    'components/conversation-timeline/interaction.ts',
  ],
  transcript: ['components/conversation-transcript/view.ts', 'src/conversation/search/shared-search.ts'],
  evidence: ['components/evidence-panel/view.ts'],
};
const METRIC_CHUNKS = {
  surface: ['components/shared/plot/surface.ts'],
  table: ['components/shared/table/row-list.ts', 'components/shared/chart/numbers-table.ts'],
  list: ['components/conversation-list/rows-view.ts'],
};

function chunkNames(chunks: Record<string, string[]>, graph: ManualChunkMeta): Map<string, string> {
  const names = new Map<string, string>();
  const add = (id: string, name: string) => {
    if (names.has(id)) return;
    names.set(id, name);
    for (const next of graph.getModuleInfo(id)!.importedIds) add(next, name);
  };
  for (const [name, paths] of Object.entries({ all: ['components/all.ts'], ...chunks }))
    for (const path of paths) add(resolve(path), name);
  return names;
}

/** The little that both groups use goes into `all.js` itself, so that neither fetches the other's chunks. */
export function firstChunks(): OutputOptions {
  let groups: Map<string, string>[] | undefined;
  const manualChunks = (id: string, graph: ManualChunkMeta) => {
    groups ??= [CONVERSATION_CHUNKS, METRIC_CHUNKS].map((chunks) => chunkNames(chunks, graph));
    const names = groups.flatMap((group) => group.get(id) ?? []);
    return names.length > 1 ? 'all' : names.at(0);
  };
  return { manualChunks, onlyExplicitManualChunks: true };
}
