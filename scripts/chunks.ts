import type { OutputChunk, OutputOptions, RollupBuild } from 'rollup';

/** A shared chunk is joined only with those that the same of these elements load, so that none loads others' code. */
const SMALLEST = { 'cache-share-gauge': 'gauge', 'agent-tokens-chart': 'chart', 'conversation-timeline': 'timeline' };
/** These divide further what neither the gauge nor the timeline loads. */
const OTHERS = { 'agent-list': 'list', 'evidence-panel': 'evidence', 'conversation-transcript': 'transcript' };

/**
 * Rollup makes a chunk for each set of entries that share a module. That gives dozens of tiny files, each with its
 * own round trip and a poor gzip ratio. This joins them into a few, named for their users.
 */
export async function coarseChunks(build: RollupBuild): Promise<OutputOptions> {
  const { output } = await build.generate({});
  const chunks = output.filter((file): file is OutputChunk => file.type === 'chunk');
  // An entry lists its indirect imports too.
  const usersOf = (fileName: string, elements: Record<string, string>) =>
    Object.entries(elements)
      .filter(([tag]) => chunks.some(({ isEntry, name, imports }) => isEntry && name === tag && imports.includes(fileName)))
      .map(([, shortName]) => shortName);

  const names = new Map<string, string>();
  for (const { fileName, moduleIds, isEntry } of chunks) {
    const users = usersOf(fileName, SMALLEST);
    const isBase = users.length === Object.keys(SMALLEST).length;
    if (users.every((user) => user === 'chart')) users.push(...usersOf(fileName, OTHERS));
    if (isEntry || users.length === 0) continue;
    for (const id of moduleIds) names.set(id, isBase ? 'base' : users.join('-'));
  }
  return { manualChunks: (id) => names.get(id), onlyExplicitManualChunks: true };
}
