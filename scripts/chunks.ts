// Rollup makes a chunk for each set of entries that share a module: dozens of tiny files, each with its own round trip
// and a poor gzip ratio. Here a chunk is instead all the modules that the elements with a size budget use in the same
// way, so that those fetch few files and no module that they do not import. Other elements may fetch a little more
// than they use. What no element with a budget needs is left to Rollup.
//
// Whoever uses a module also uses its imports, at least as early. So these chunks cannot import each other in a circle.
import { basename, resolve } from 'node:path';
import type { ManualChunkMeta, OutputOptions } from 'rollup';
import { SIZE_BUDGETS } from './size-budgets.js';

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
    return isShared ? users.join('-') : undefined;
  };
}

export function budgetChunks(): OutputOptions {
  let nameOf: ReturnType<typeof chunkNamer> | undefined;
  return { manualChunks: (id, graph) => (nameOf ??= chunkNamer(graph))(id), onlyExplicitManualChunks: true };
}

/** The lazy modules that reading any conversation starts with. */
const READING_CODE = ['components/shared/conversation/reader-code.ts', 'src/conversation/loading/saved-code.ts'];
const isView = (id: string) => basename(id) === 'view.ts';

function sharedByViews(graph: ManualChunkMeta): Set<string> {
  const atOnce = reachedFrom(
    [...graph.getModuleIds()].filter((id) => graph.getModuleInfo(id)?.isEntry || isDefinition(id)),
    graph,
  );
  const views = [...graph.getModuleIds()].filter(isView).map((id) => reachedFrom([id], graph));
  const shared = views
    .flatMap((modules) => [...modules])
    .filter((id) => views.filter((view) => view.has(id)).length > 1);
  const reached = reachedFrom([...READING_CODE.map((path) => resolve(path)), ...shared], graph);
  return new Set([...reached].filter((id) => !atOnce.has(id)));
}

/**
 * For `all.js`: one chunk holds the reader and all that two views share. A view asks for it and for its own chunk
 * together, so its code arrives in one round trip. Left to Rollup, three views would fetch seventeen files in two.
 */
export function conversationChunks(): OutputOptions {
  let shared: Set<string> | undefined;
  return {
    manualChunks: (id, graph) => ((shared ??= sharedByViews(graph)).has(id) ? 'conversation' : undefined),
    onlyExplicitManualChunks: true,
  };
}
