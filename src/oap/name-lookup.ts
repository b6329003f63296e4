import { str } from '../text/locale.js';
import { excerpt, WidgetError } from '../widget-error.js';
import type { Demand, OapClient } from './client.js';
import type { Entity } from './queries.js';
import { allRuntimes } from './retention.js';
import { findAgent, suggestNames, type IdAndName } from './server.js';

/** OAP may cut a list of this length, so a name that is missing from it may still exist. */
const MAX_NAMES = 5000;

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

/** Throws if OAP does not list the entity's runtime or tool. False if that could not be found out. */
export async function lookUpName(client: OapClient, entity: Entity, demand: Demand): Promise<boolean> {
  const { serviceName, serviceInstanceName, endpointName } = entity;
  const listed = await client
    .withServer(demand, (server) => {
      const agent = findAgent(server, serviceName);
      return endpointName ? listTools(client, agent, demand) : allRuntimes(client, server, agent, demand);
    })
    // If the look-up fails, the widget shows its empty answer as it is.
    .catch(() => undefined);
  if (!Array.isArray(listed)) return false;
  const names = [...new Set(listed.map((each) => each.name))].sort();
  if (names.includes(endpointName || serviceInstanceName!) || listed.length >= MAX_NAMES) return true;
  throw unknownName(entity, names);
}
