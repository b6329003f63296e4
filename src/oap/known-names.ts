// OAP gives the same empty answer for a misspelled runtime or tool as for an idle one. So after an empty answer, the
// name is looked up.
import { Deferred } from '../async/deferred.js';
import { nextTask } from '../async/scheduler.js';
import type { Demand, OapClient } from './client.js';
import type { Entity } from './queries.js';

const lookupCode = new Deferred(() => import('./name-lookup.js'));
const confirmedByClient = new WeakMap<OapClient, Set<string>>();

/**
 * Throws if an answer was empty because OAP does not know the entity's runtime or tool. There is no look-up for a name
 * that any widget has had data for, or for the cold stage, whose names OAP no longer lists.
 */
export async function checkName(
  client: OapClient,
  entity: Entity,
  { isEmpty, coldStage }: { isEmpty: boolean; coldStage: boolean },
  demand: Demand,
): Promise<void> {
  const { serviceName, serviceInstanceName, endpointName } = entity;
  const name = endpointName || serviceInstanceName;
  if (!name || coldStage) return;
  const confirmed = confirmedByClient.get(client) ?? new Set();
  confirmedByClient.set(client, confirmed);
  const key = JSON.stringify([serviceName, serviceInstanceName, endpointName]);
  if (!isEmpty) confirmed.add(key);
  // Lets the other widgets handle their answers first: one of them may confirm the name.
  if (!confirmed.has(key)) await nextTask();
  if (confirmed.has(key)) return;
  if (await (await lookupCode.tryLoad())?.lookUpName(client, entity, demand)) confirmed.add(key);
}
