import { HOUR_MS } from '../../server-zone.js';
import type { ScriptOptions } from '../builder/draft.js';
import { Script } from '../builder/script.js';

export interface SampleOptions {
  seed: number;
  nowMs: number;
}

/** Opens a script that began some hours ago, with a title that says it is made up. */
export function begin({ seed, nowMs }: SampleOptions, hoursAgo: number, options: ScriptOptions & { title: string }) {
  const startMs = Math.round(nowMs - hoursAgo * HOUR_MS);
  return new Script({ ...options, title: `${options.title} (sample)`, seed, startMs });
}
