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
function reachedFrom(ids: string[], graph: ManualChunkMeta, { lazily = false } = {}): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) {
    const module = graph.getModuleInfo(id);
    if (!module) continue;
    for (const next of [...module.importedIds, ...(lazily ? module.dynamicallyImportedIds : [])]) {
      if (!isDefinition(next)) reached.add(next);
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

  return (id) => {
    const users = budgets.flatMap(({ name, lazyName, atOnce, later }) =>
      atOnce.has(id) ? name : later.has(id) ? lazyName : [],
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
 * all that these import, unless `all.js` or an earlier chunk has it. So whatever an element needs, it asks for at once,
 * and the timeline does not wait for the Markdown parser. Left to Rollup, three views would fetch thirty files.
 */
const FIRST_CHUNKS = {
  conversation: [
    'components/shared/conversation/reader-code.ts',
    'src/conversation/loading/saved-code.ts',
    'components/conversation-timeline/view.ts',
  ],
  transcript: ['components/conversation-transcript/view.ts', 'src/conversation/search/shared-search.ts'],
  table: ['components/shared/table/row-list.ts'],
  evidence: ['components/evidence-panel/view.ts'],
  surface: ['components/shared/plot/surface.ts'],
};

function firstChunkNames(graph: ManualChunkMeta): Map<string, string | undefined> {
  const names = new Map<string, string | undefined>();
  const add = (id: string, name?: string) => {
    if (names.has(id)) return;
    names.set(id, name);
    for (const next of graph.getModuleInfo(id)!.importedIds) add(next, name);
  };
  add(resolve('components/all.ts'));
  for (const [name, paths] of Object.entries(FIRST_CHUNKS)) for (const path of paths) add(resolve(path), name);
  return names;
}

export function firstChunks(): OutputOptions {
  let names: ReturnType<typeof firstChunkNames> | undefined;
  return { manualChunks: (id, graph) => (names ??= firstChunkNames(graph)).get(id), onlyExplicitManualChunks: true };
}
