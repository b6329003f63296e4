import type { OutputChunk, OutputOptions, RollupBuild } from 'rollup';

/**
 * Chunks are joined where the same elements of a tier load them. Each tier divides further only what the first
 * element of the tier before does not load, so the smallest elements get the fewest files.
 */
const TIERS = [
  ['cache-share-gauge', 'agent-tokens-chart', 'conversation-timeline'],
  ['conversation-timeline', 'agent-list'],
  ['evidence-panel', 'conversation-transcript'],
];

/**
 * Rollup makes a chunk for each set of entries that share a module. That gives dozens of tiny files, each with its
 * own round trip and a poor gzip ratio. This joins them into a few, named for their users.
 */
export async function coarseChunks(build: RollupBuild): Promise<OutputOptions> {
  const { output } = await build.generate({});
  const chunks = output.filter((file): file is OutputChunk => file.type === 'chunk');
  // An entry lists its indirect imports too.
  const loads = (tag: string, fileName: string) =>
    chunks.some(({ isEntry, name, imports }) => isEntry && name === tag && imports.includes(fileName));

  const names = new Map<string, string>();
  for (const { fileName, moduleIds } of chunks.filter(({ isEntry }) => !isEntry)) {
    const lastTier = TIERS.findIndex(([first]) => loads(first, fileName));
    const tags = new Set(TIERS.slice(0, lastTier + 1 || undefined).flat());
    const users = [...tags].filter((tag) => loads(tag, fileName)).map((tag) => tag.split('-').at(-1));
    if (users.length > 0) for (const id of moduleIds) names.set(id, users.join('-'));
  }
  return { manualChunks: (id) => names.get(id), onlyExplicitManualChunks: true };
}
