import type { OutputChunk, OutputOptions, RollupBuild } from 'rollup';

/** The entries of each family. Every chart also fetches `surface`, which holds uPlot. `later` loads on use. */
const FAMILIES = {
  gauge: ['cache-share-gauge'],
  timeline: ['conversation-timeline'],
  chart: ['agent-tokens-chart', 'surface'],
  list: ['agent-list', 'conversation-list', 'mcp-tool-list'],
  text: ['evidence-panel', 'conversation-transcript'],
  later: ['csv'],
};

/** The smallest elements get the fewest files. Empty leaves the chunk as Rollup made it. */
function chunkName(users: string[]): string {
  const has = (family: string) => users.includes(family);
  if (has('gauge')) return has('timeline') ? 'base' : 'metrics';
  if (has('chart') && (has('timeline') || has('text'))) return 'common';
  if (has('timeline')) return has('list') ? 'timeline-list' : 'timeline';
  return users.join('-');
}

/**
 * Rollup makes a chunk for each set of entries that share a module. That gives dozens of tiny files, each with its
 * own round trip and a poor gzip ratio. This joins those that the same families of elements load.
 */
export async function coarseChunks(build: RollupBuild): Promise<OutputOptions> {
  const { output } = await build.generate({});
  const chunks = output.filter((file): file is OutputChunk => file.type === 'chunk');
  // An entry lists its indirect imports too.
  const entries = chunks.filter(({ isEntry, isDynamicEntry }) => isEntry || isDynamicEntry);
  const names = new Map<string, string>();
  for (const { fileName, moduleIds } of chunks) {
    // An element's own chunk stays apart, since loading it defines the tag.
    if (moduleIds.some((id) => id.endsWith('define.ts'))) continue;
    const users = Object.entries(FAMILIES)
      .filter(([, members]) =>
        entries.some(({ name, imports }) => members.includes(name) && imports.includes(fileName)),
      )
      .map(([family]) => family);
    for (const id of moduleIds) names.set(id, chunkName(users));
  }
  return { manualChunks: (id) => names.get(id) || undefined, onlyExplicitManualChunks: true };
}
