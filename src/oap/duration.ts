import { toWall } from '../time/zone.js';

export type BucketSize = 'SECOND' | 'MINUTE' | 'HOUR' | 'DAY';

/**
 * OAP's `Duration`. Both ends are included, and are clock times in OAP's zone. `step` is its word for the bucket size.
 */
export interface Duration {
  start: string;
  end: string;
  step: BucketSize;
  coldStage?: true;
}

const TEXT_LENGTH: Record<BucketSize, number> = { DAY: 10, HOUR: 13, MINUTE: 15, SECOND: 17 };

/** The duration from the bucket that holds `firstMs` to the one that holds `lastMs`. */
export function toDuration(
  firstMs: number,
  lastMs: number,
  step: BucketSize,
  offsetMinutes: number,
  coldStage = false,
): Duration {
  const text = (epochMs: number) =>
    new Date(toWall(epochMs, offsetMinutes))
      .toISOString()
      .replace('T', ' ')
      .replaceAll(':', '')
      .slice(0, TEXT_LENGTH[step]);
  return { start: text(firstMs), end: text(lastMs), step, ...(coldStage && { coldStage }) };
}
