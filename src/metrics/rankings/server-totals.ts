// Totals that OAP adds up, for lists too long to read as series.
import type { Demand, OapClient } from '../../oap/client.js';
import { execExpression, type Entity } from '../../oap/queries.js';
import { BUCKET_MS, windowDuration, type BucketWindow } from '../../time/buckets.js';
import { hasErrorCode } from '../../widget-error.js';
import { noteAnswer } from '../answer-age.js';
import type { DataFrame } from '../data-frame.js';
import { sumExpression } from '../metric.js';

/** After these failures the caller reads the series instead, which either works or shows the failure in its cell. */
function ignoreQueryFailure(error: unknown): undefined {
  if (hasErrorCode(error, 'query-failed', 'unknown-metric', 'bad-duration')) return undefined;
  throw error;
}

/**
 * Returns a function that has OAP add up an entity's expressions. Each total comes as a frame of one bucket. It gives
 * undefined where OAP's totals cannot be trusted, and the caller must then read the series.
 * Across a daylight-saving change OAP shifts the range or counts an hour twice. To detect that, one series is read in
 * full (the first expression, which must have no labels, for `sampleEntity`), and its buckets must be exactly the
 * window's.
 */
export function serverTotalsReader(
  client: OapClient,
  expressions: string[],
  sampleEntity: Entity,
  window: BucketWindow,
  demand: Demand,
): (entity: Entity) => Promise<DataFrame[] | undefined> {
  const { fromMs, toMs, bucket } = window;
  const duration = windowDuration(window);
  const read = async (expression: string, entity: Entity) =>
    noteAnswer(demand, await execExpression(client, { expression, entity, duration }, demand));
  const coversWindowExactly = async () => {
    const points = (await read(expressions[0], sampleEntity)).at(0)?.values ?? [];
    const isOnGrid = points.every(({ id }, index) => Number(id) === fromMs + index * BUCKET_MS[bucket]);
    return isOnGrid && points.length === (toMs - fromMs) / BUCKET_MS[bucket];
  };
  let isExact: Promise<boolean | undefined> | undefined;

  return async (entity) => {
    const [exact, answers] = await Promise.all([
      (isExact ??= coversWindowExactly().catch(ignoreQueryFailure)),
      Promise.all(expressions.map((each) => read(sumExpression(each), entity))).catch(ignoreQueryFailure),
    ]);
    const totals = answers?.map((results) =>
      results.map(({ metric, values }) => ({
        name: metric.labels[0]?.value ?? '',
        values: [Number(values[0]?.value)],
      })),
    );
    // `sum()` gives 0 for "no data" too, so only the series can tell the two apart.
    const isUnambiguous = totals?.flat().every(({ values: [total] }) => total > 0);
    return exact && isUnambiguous
      ? totals?.map((series) => ({ edgesMs: [fromMs, toMs], answers: [series] }))
      : undefined;
  };
}
