// For lookups that must reach everything that OAP still has.
import type { TimeRange } from '../time/range.js';
import { withDaylightSavingMargin } from '../time/daylight-saving-margin.js';
import { DAY_MS, floorWall } from '../time/zone.js';
import type { Demand, OapClient } from './client.js';
import { toDuration } from './duration.js';
import { listInstances } from './instances.js';
import type { IdAndName, ServerFacts } from './server.js';

/** OAP does not say how long it keeps conversations, so this is further back than any retention. */
export const LONGEST_RETENTION_MS = 3650 * DAY_MS;

/**
 * A range that covers all that OAP can hold. It is in whole days, so that look-ups made moments apart share an answer,
 * and reaches into the future, since a sender's clock can be ahead.
 */
export function allRetention({ nowMs }: ServerFacts): TimeRange {
  const toMs = floorWall(nowMs, DAY_MS) + 2 * DAY_MS;
  return { fromMs: toMs - LONGEST_RETENTION_MS, toMs };
}

export function allRuntimes(
  client: OapClient,
  server: ServerFacts,
  agent: IdAndName,
  demand: Demand,
): Promise<IdAndName[]> {
  const { fromMs, toMs } = allRetention(server);
  return withDaylightSavingMargin((days) => {
    const duration = toDuration(fromMs - days * DAY_MS, toMs + days * DAY_MS, 'DAY', server.offsetMinutes);
    return listInstances(client, agent.id, duration, demand);
  });
}
