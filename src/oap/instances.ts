import type { Demand, OapClient } from './client.js';
import type { Duration } from './duration.js';
import type { IdAndName } from './server.js';

/** An agent's runtimes. OAP goes by when their data arrived, so end the duration at the present. */
export function listInstances(
  client: OapClient,
  serviceId: string,
  duration: Duration,
  demand: Demand,
): Promise<IdAndName[]> {
  return client.ask<IdAndName[]>(
    {
      field: 'listInstances',
      args: { duration: ['Duration!', duration], serviceId: ['ID!', serviceId] },
      selection: '{id name}',
    },
    demand,
  );
}
