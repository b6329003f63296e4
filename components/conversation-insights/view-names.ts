export const VIEWS = ['tokens', 'context', 'misses', 'tools', 'loops'] as const;
export type ViewName = (typeof VIEWS)[number];
