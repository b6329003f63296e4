import { foldName } from '../../src/text/fold-text.js';

export const TABS = ['evidence', 'details', 'relations', 'execution', 'changes', 'prompt'] as const;
export type Tab = (typeof TABS)[number];

/** Reads the `tab` attribute. Undefined if it names no tab. */
export function readTab(value: string | null | undefined): Tab | undefined {
  const typed = foldName(String(value ?? ''));
  return typed ? TABS.find((tab) => tab === typed) : TABS[0];
}

/** Reads the `position` attribute: which of the Evidence tab's records is shown. Undefined unless it is a number from 1. */
export function readPosition(value: number | string | null | undefined): number | undefined {
  const typed = String(value ?? '').trim() || '1';
  return /^0*[1-9]\d*$/.test(typed) ? Number(typed) : undefined;
}
