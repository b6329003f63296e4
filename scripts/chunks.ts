import type { OutputChunk, OutputOptions, RollupBuild } from 'rollup';

/** The elements that have a size budget, and so must load no code that only others use. */
const BUDGETED = ['cache-share-gauge', 'agent-tokens-chart', 'conversation-timeline'];

/**
 * Rollup makes a chunk for each set of entries that share a module. That gives dozens of tiny files, each with its
 * own round trip and a poor gzip ratio. This joins the shared chunks that the same budgeted elements load.
 */
export async function coarseChunks(build: RollupBuild): Promise<OutputOptions> {
  const { output } = await build.generate({});
  const chunks = output.filter((file): file is OutputChunk => file.type === 'chunk');
  // An entry lists its indirect imports too.
  const entries = chunks.filter(({ isEntry, name }) => isEntry && BUDGETED.includes(name));
  const names = new Map<string, string>();
  for (const { fileName, moduleIds, isEntry } of chunks) {
    const users = entries.filter(({ imports }) => imports.includes(fileName)).map(({ name }) => name.split('-').at(-1));
    if (isEntry || users.length === 0) continue;
    for (const id of moduleIds) names.set(id, users.length === entries.length ? 'base' : users.sort().join('-'));
  }
  return { manualChunks: (id) => names.get(id), onlyExplicitManualChunks: true };
}
