import type { Demand, OapClient } from '../oap/client.js';
import { toDuration } from '../oap/duration.js';
import type { Entity } from '../oap/queries.js';
import { listInstances } from '../oap/instances.js';
import type { IdAndName, ServerFacts } from '../oap/server.js';
import { withDaylightSavingMargin } from '../time/daylight-saving-margin.js';
import { HOUR_MS } from '../time/zone.js';

/** The most runtimes that OAP lists, on SQL storage and elsewhere. It does not say when it cut the list. */
const RUNTIME_LIMITS = [5000, 10_000];

export interface Runtimes {
  /** Sorted. Runtimes of several agents that share a name count as one. */
  names: string[];
  entitiesOf: Map<string, Entity[]>;
  /** OAP's limit on names, if a list reached it. */
  cutAt?: number;
}

/** The runtimes that have sent anything since `fromMs`. OAP goes by when data arrived, which can be late. */
export async function findRuntimes(
  client: OapClient,
  agents: IdAndName[],
  fromMs: number,
  { nowMs, offsetMinutes }: ServerFacts,
  demand: Demand,
): Promise<Runtimes> {
  const listOf = (agent: IdAndName) =>
    withDaylightSavingMargin((hours) => {
      const marginMs = hours * HOUR_MS;
      const duration = toDuration(Math.min(fromMs, nowMs) - marginMs, nowMs + marginMs, 'HOUR', offsetMinutes);
      return listInstances(client, agent.id, duration, demand);
    });
  const lists = await Promise.all(agents.map(listOf));
  const entitiesOf = new Map<string, Entity[]>();
  agents.forEach(({ name: serviceName }, index) => {
    for (const name of new Set(lists[index].map(({ name }) => name)))
      entitiesOf.set(name, [...(entitiesOf.get(name) ?? []), { serviceName, serviceInstanceName: name }]);
  });
  const cutAt = RUNTIME_LIMITS.find((limit) => lists.some(({ length }) => length === limit));
  return { names: [...entitiesOf.keys()].sort(), entitiesOf, cutAt };
}
