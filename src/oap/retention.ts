// For lookups that must reach everything that OAP still has.
import type { TimeRange } from '../time/range.js';
import { withMargin } from '../time/skipped-hour.js';
import { DAY_MS, floorWall } from '../time/zone.js';
import type { Demand, OapClient } from './client.js';
import { LONGEST_RETENTION_MS } from './conversation-list.js';
import { toDuration } from './duration.js';
import { listInstances } from './queries.js';
import type { Named, Server } from './server.js';

/** Whole days, so that lookups made moments apart share an answer. A sender's clock can be ahead. */
export function allRetention({ nowMs }: Server): TimeRange {
  const toMs = floorWall(nowMs, DAY_MS) + 2 * DAY_MS;
  return { fromMs: toMs - LONGEST_RETENTION_MS, toMs };
}

export function allRuntimes(client: OapClient, server: Server, agent: Named, ask: Demand): Promise<Named[]> {
  const { fromMs, toMs } = allRetention(server);
  return withMargin((days) => {
    const duration = toDuration(fromMs - days * DAY_MS, toMs + days * DAY_MS, 'DAY', server.offsetMinutes);
    return listInstances(client, agent.id, duration, ask);
  });
}
