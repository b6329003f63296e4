import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-grpc';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { AggregationTemporality, DataPointType } from '@opentelemetry/sdk-metrics';

// Without a value type the exporter sends no value, which OAP stores as 0.
const DOUBLE = 1;

function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item]);
  return [...byKey.values()];
}

function deltaSum(events) {
  const time = [events[0].atMs / 1000, 0];
  return {
    descriptor: { name: events[0].metric, description: '', unit: '', valueType: DOUBLE },
    aggregationTemporality: AggregationTemporality.DELTA,
    dataPointType: DataPointType.SUM,
    isMonotonic: true,
    dataPoints: events.map(({ tool, labels, value }) => ({
      attributes: { ...labels, ...(tool && { tool }) },
      startTime: time,
      endTime: time,
      value,
    })),
  };
}

/** Sends events over OTLP, one batch for each runtime and minute: OAP files a whole batch under one minute. */
export async function pushEvents(grpcUrl, events) {
  const exporter = new OTLPMetricExporter({ url: grpcUrl, timeoutMillis: 120_000 });
  for (const batch of groups(events, ({ atMs, service, instance }) => [atMs, service, instance].join())) {
    const resource = resourceFromAttributes({ agent: batch[0].service, runtime: batch[0].instance });
    const metrics = groups(batch, ({ metric }) => metric).map(deltaSum);
    const { error } = await new Promise((resolve) =>
      exporter.export({ resource, scopeMetrics: [{ scope: { name: 'fixture' }, metrics }] }, resolve),
    );
    if (error) throw error;
  }
  await exporter.shutdown();
}
