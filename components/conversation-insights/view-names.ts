export const VIEWS = ['tokens', 'context', 'misses', 'tools', 'loops', 'results'] as const;
export type ViewName = (typeof VIEWS)[number];
