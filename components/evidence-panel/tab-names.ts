import { badInput } from '../../src/inputs/parse.js';

export const TABS = ['evidence', 'details', 'relations', 'execution', 'changes', 'prompt'] as const;
export type Tab = (typeof TABS)[number];

/** Reads the `position` attribute: which of the Evidence tab's records is shown, from 1. */
export function parsePosition(value: number | string | null | undefined): number {
  const typed = String(value ?? '').trim() || '1';
  if (/^0*[1-9]\d*$/.test(typed)) return Number(typed);
  throw badInput('position', typed, ({ msg }) => msg('a whole number from 1'));
}
