import type { Demand, OapClient } from '../oap/client.js';
import { execExpression, type Entity, type ExpressionSeries } from '../oap/queries.js';
import { BUCKET_MS, padWindow, windowDuration, type BucketWindow } from '../time/buckets.js';
import { withDaylightSavingMargin } from '../time/daylight-saving-margin.js';
import { noteAnswer } from './answer-age.js';
import { mergeByName, type StoredSeries, type Values } from './series.js';

/** OAP's answers to one or more expressions, lined up on the same buckets. */
export interface DataFrame {
  /** Each bucket's start, then the end of the last. */
  edgesMs: number[];
  /** For each entity and each of its expressions, the series that have data. A name is a label's value, or empty. */
  answers: StoredSeries[][];
}

export interface FrameQuery {
  expressions: string[];
  entities: Entity[];
  window: BucketWindow;
}

/**
 * Puts each value in its bucket by its id, which is the bucket's start. OAP lists a repeated hour twice; it counts
 * once.
 */
function toFrame(answers: ExpressionSeries[][], { fromMs, toMs, bucket }: BucketWindow): DataFrame {
  const bucketMs = BUCKET_MS[bucket];
  const buckets = (toMs - fromMs) / bucketMs;
  const edgesMs = Array.from({ length: buckets + 1 }, (_, index) => fromMs + index * bucketMs);

  const toSeries = ({ metric, values: points }: ExpressionSeries): StoredSeries => {
    const values: Values = new Array<null>(buckets).fill(null);
    const seenIds = new Set<string | null>();
    for (const { id, value } of points) {
      // On the far side of a daylight-saving change, OAP's midnight is an hour from where today's offset puts it.
      const index = Math.round((Number(id) - fromMs) / bucketMs);
      if (!(index >= 0 && index < buckets) || seenIds.has(id)) continue;
      seenIds.add(id);
      edgesMs[index] = Number(id);
      if (value && Number.isFinite(Number(value))) values[index] = (values[index] ?? 0) + Number(value);
    }
    return { name: metric.labels[0]?.value ?? '', type: metric.labels[1]?.value ?? undefined, values };
  };
  const placed = answers.map((results) => results.map(toSeries));
  edgesMs[buckets] = edgesMs[buckets - 1] + bucketMs;
  return { edgesMs, answers: placed };
}

/** The buckets from `start` up to but not including `end`. */
export function sliceFrame({ edgesMs, answers }: DataFrame, start: number, end: number): DataFrame {
  return {
    edgesMs: edgesMs.slice(start, end + 1),
    answers: answers.map((series) =>
      series
        .map((each) => ({ ...each, values: each.values.slice(start, end) }))
        .filter(({ values }) => values.some((value) => value !== null)),
    ),
  };
}

/** A frame's answers, for each of the entities that it was loaded for. */
export function answersOf({ answers }: DataFrame, entities: Entity[]): StoredSeries[][][] {
  const count = answers.length / entities.length;
  return entities.map((_, index) => answers.slice(index * count, (index + 1) * count));
}

/** As if one entity had reported what all of them did. */
export function mergeEntities(frame: DataFrame, entities: Entity[]): DataFrame {
  const byEntity = answersOf(frame, entities);
  const answers = byEntity[0].map((_, index) => mergeByName(byEntity.flatMap((own) => own[index])));
  return { ...frame, answers };
}

/** The number of leading buckets that have ended by a time. */
export function countEndedBy({ edgesMs }: DataFrame, epochMs: number): number {
  return edgesMs.filter((edgeMs, index) => index > 0 && edgeMs <= epochMs).length;
}

/** The number of leading buckets that start before a time. */
export function countStartedBefore({ edgesMs }: DataFrame, epochMs: number): number {
  return edgesMs.slice(0, -1).filter((edgeMs) => edgeMs < epochMs).length;
}

/** A window's buckets and a few on either side of it. */
export async function loadPaddedFrame(client: OapClient, query: FrameQuery, demand: Demand): Promise<DataFrame> {
  const load = async (margin: number) => {
    const window = padWindow(query.window, margin);
    const duration = windowDuration(window);
    const answers = query.entities.flatMap((entity) =>
      query.expressions.map(async (expression) =>
        noteAnswer(demand, await execExpression(client, { expression, entity, duration }, demand)),
      ),
    );
    return toFrame(await Promise.all(answers), window);
  };
  return withDaylightSavingMargin(load);
}

/** Exactly the buckets that overlap the reader's range and have not expired, each once. */
export async function loadFrame(client: OapClient, query: FrameQuery, demand: Demand): Promise<DataFrame> {
  const { wanted, retainedFromMs } = query.window;
  const padded = await loadPaddedFrame(client, query, demand);
  const start = Math.max(countEndedBy(padded, wanted.fromMs), countStartedBefore(padded, retainedFromMs));
  return sliceFrame(padded, start, Math.max(start, countStartedBefore(padded, wanted.toMs)));
}
