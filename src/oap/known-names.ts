// OAP gives the same empty answer for a misspelled runtime or tool as for an idle one. So after an empty answer, the
// name is looked up.
import { str } from '../text/locale.js';
import { nextTask } from '../async/scheduler.js';
import { excerpt, WidgetError } from '../widget-error.js';
import type { Demand, OapClient } from './client.js';
import type { Entity } from './queries.js';
import { allRuntimes } from './retention.js';
import { findAgent, suggestNames, type IdAndName } from './server.js';

/** OAP may cut a list of this length, so a name that is missing from it may still exist. */
const MAX_NAMES = 5000;

const confirmedByClient = new WeakMap<OapClient, Set<string>>();

function listTools(client: OapClient, agent: IdAndName, demand: Demand): Promise<IdAndName[]> {
  return client.ask<IdAndName[]>(
    { field: 'findEndpoint', args: { serviceId: ['ID!', agent.id], limit: ['Int!', MAX_NAMES] }, selection: '{name}' },
    demand,
  );
}

function unknownName({ serviceName, serviceInstanceName, endpointName }: Entity, names: string[]): WidgetError {
  const [agent, typed] = [excerpt(serviceName), excerpt(endpointName || serviceInstanceName!)];
  const known = suggestNames(names, typed);
  const offer = (sentence: string, list: string) => (known ? `${sentence} ${list}` : sentence);
  return endpointName
    ? new WidgetError('unknown-tool', ({ msg }) =>
        offer(
          msg(str`OAP lists no MCP tool “${typed}” for “${agent}”. Check tool; a long unused one also drops out.`),
          msg(str`It lists: ${known}.`),
        ),
      )
    : new WidgetError('unknown-runtime', ({ msg }) =>
        offer(
          msg(str`OAP lists no runtime “${typed}” for “${agent}”. Check instance; a long silent one also drops out.`),
          msg(str`It lists: ${known}.`),
        ),
      );
}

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

  const listed = await client
    .withServer(demand, (server) => {
      const agent = findAgent(server, serviceName);
      return endpointName ? listTools(client, agent, demand) : allRuntimes(client, server, agent, demand);
    })
    // If the look-up fails, the widget shows its empty answer as it is.
    .catch(() => undefined);
  if (!Array.isArray(listed)) return;
  const names = [...new Set(listed.map((each) => each.name))].sort();
  if (names.includes(name) || listed.length >= MAX_NAMES) confirmed.add(key);
  else throw unknownName(entity, names);
}
