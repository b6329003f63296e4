// Totals that OAP adds up, for lists too long to read as series.
import type { Demand, OapClient } from '../oap/client.js';
import { execExpression, type Entity } from '../oap/queries.js';
import { BUCKET_MS, windowDuration, type BucketWindow } from '../time/buckets.js';
import { WidgetError } from '../widget-error.js';
import { noteAnswer } from './answer-age.js';
import type { Frame } from './frame.js';
import { sumExpression } from './metric.js';

/** Failures of one expression or of its duration, which reading the series gets around or reports in place. */
const OWN_FAILURES = ['query-failed', 'unknown-metric', 'bad-duration'];

function unlessOwnFailure(error: unknown): undefined {
  if (error instanceof WidgetError && OWN_FAILURES.includes(error.code)) return undefined;
  throw error;
}

/**
 * Gives a function that reads an entity's totals, each as a frame of one bucket, or undefined where only its series
 * can tell. Beyond a daylight-saving change OAP shifts the range or counts an hour twice, so the series of the first
 * expression, which must have no labels, is read once for `probed`: sums count only if its times are the window's.
 */
export function sumReader(
  client: OapClient,
  expressions: string[],
  probed: Entity,
  window: BucketWindow,
  ask: Demand,
): (entity: Entity) => Promise<Frame[] | undefined> {
  const { fromMs, toMs, bucket } = window;
  const duration = windowDuration(window);
  const read = async (expression: string, entity: Entity) =>
    noteAnswer(ask, await execExpression(client, { expression, entity, duration }, ask));
  const hasWindowTimes = async () => {
    const points = (await read(expressions[0], probed)).at(0)?.values ?? [];
    const isOnGrid = points.every(({ id }, index) => Number(id) === fromMs + index * BUCKET_MS[bucket]);
    return isOnGrid && points.length === (toMs - fromMs) / BUCKET_MS[bucket];
  };
  let isExact: Promise<boolean | undefined> | undefined;

  return async (entity) => {
    const [exact, answers] = await Promise.all([
      (isExact ??= hasWindowTimes().catch(unlessOwnFailure)),
      Promise.all(expressions.map((each) => read(sumExpression(each), entity))).catch(unlessOwnFailure),
    ]);
    const totals = answers?.map((results) =>
      results.map(({ metric, values }) => ({
        name: metric.labels[0]?.value ?? '',
        values: [Number(values[0]?.value)],
      })),
    );
    // `sum()` says 0 for no data too.
    const isClear = totals?.flat().every(({ values: [total] }) => total > 0);
    return exact && isClear ? totals?.map((series) => ({ edgesMs: [fromMs, toMs], answers: [series] })) : undefined;
  };
}
