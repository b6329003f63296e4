import type { Demand, OapClient } from './client.js';
import type { Duration } from './duration.js';
import { failedQuery, notOap } from './errors.js';

/** Whose metric to read. */
export interface Entity {
  serviceName: string;
  serviceInstanceName?: string;
  endpointName?: string;
}

/** One label combination. `id` is a bucket's start in epoch milliseconds, a name (`top_n`) or null (`sum`). */
export interface ExpressionSeries {
  metric: { labels: { key: string; value: string | null }[] };
  values: { id: string | null; value: string | null }[];
}

export interface ExpressionQuery {
  expression: string;
  entity: Entity;
  duration: Duration;
}

export async function execExpression(
  client: OapClient,
  { expression, entity, duration }: ExpressionQuery,
  demand: Demand,
): Promise<ExpressionSeries[]> {
  const { serviceName, serviceInstanceName, endpointName } = entity;
  const answer = await client.ask<{ error: string | null; results: ExpressionSeries[] } | null>(
    {
      field: 'execExpression',
      args: {
        expression: ['String!', expression],
        // Without `normal` OAP answers with no data and no error.
        entity: ['Entity!', { serviceName, normal: true, serviceInstanceName, endpointName }],
        duration: ['Duration!', duration],
      },
      selection: '{error results{metric{labels{key value}}values{id value}}}',
    },
    demand,
  );
  if (answer?.error) throw failedQuery(answer.error);
  if (!Array.isArray(answer?.results)) throw notOap();
  return answer.results;
}
