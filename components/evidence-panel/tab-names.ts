export const TABS = ['evidence', 'details', 'relations', 'execution', 'changes', 'prompt'] as const;
export type Tab = (typeof TABS)[number];
