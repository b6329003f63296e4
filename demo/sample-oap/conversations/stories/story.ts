import type { ScriptOptions } from '../builder/draft.js';
import { Script } from '../builder/script.js';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

export interface SampleOptions {
  seed: number;
  nowMs: number;
}

/** Opens a script that began some hours ago, with a title that says it is made up. */
export function begin({ seed, nowMs }: SampleOptions, hoursAgo: number, options: ScriptOptions & { title: string }) {
  const startMs = Math.round(nowMs - hoursAgo * HOUR_MS);
  return new Script({ ...options, title: `${options.title} (sample)`, seed, startMs });
}
