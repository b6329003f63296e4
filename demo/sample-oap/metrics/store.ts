import { STEP_MS, type Step } from '../duration.js';
import type { ServerZone } from '../server-zone.js';
import type { EventMetric, MetricEvent, Rule, Scope } from './rules.js';

export interface Label {
  key: string;
  value: string;
}

export interface StoredSeries {
  labels: Label[];
  valueByWallMs: Map<number, number>;
}

function getOrAdd<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

/** OAP takes the share of each batch it receives. Here a batch is what one runtime reported at one instant. */
function batchShares(tokenEvents: MetricEvent[]): MetricEvent[] {
  const batches = new Map<string, { event: MetricEvent; cached: number; read: number }>();
  for (const event of tokenEvents) {
    const batch = getOrAdd(batches, `${event.atMs} ${event.instance}`, () => ({ event, cached: 0, read: 0 }));
    if (event.labels?.type !== 'output') batch.read += event.value;
    if (event.labels?.type === 'cacheRead') batch.cached += event.value;
  }
  return [...batches.values()]
    .filter(({ read }) => read > 0)
    .map(({ event, cached, read }) => ({ ...event, value: (cached / read) * 100 }));
}

const storedValue = (value: number) => (value > 0 ? Math.max(1, Math.round(value)) : 0);

/** What one agent, runtime or MCP tool has reported. */
export class Entity {
  firstSeenMs = Infinity;
  lastSeenMs = -Infinity;
  readonly #events = new Map<EventMetric, MetricEvent[]>();
  readonly #rolledUp = new Map<string, StoredSeries[]>();

  constructor(
    readonly service: string,
    readonly name: string,
    readonly zone: ServerZone,
  ) {}

  see(atMs: number): void {
    this.firstSeenMs = Math.min(this.firstSeenMs, atMs);
    this.lastSeenMs = Math.max(this.lastSeenMs, atMs);
  }

  add(event: MetricEvent): void {
    this.see(event.arrivedMs ?? event.atMs);
    getOrAdd(this.#events, event.metric, () => []).push(event);
    if (this.#rolledUp.size > 0) this.#rolledUp.clear();
  }

  series(rule: Rule, step: Step): StoredSeries[] {
    return getOrAdd(this.#rolledUp, [rule.source, step, ...rule.labelKeys].join(), () => this.#rollUp(rule, step));
  }

  #rollUp({ source, labelKeys }: Rule, step: Step): StoredSeries[] {
    const isAverage = source === 'cache_read_share';
    const events = this.#events.get(source) ?? (isAverage ? batchShares(this.#events.get('tokens') ?? []) : []);
    const groups = new Map<string, { labels: Label[]; buckets: Map<number, { sum: number; count: number }> }>();
    for (const { atMs, labels, value } of events) {
      const { buckets } = getOrAdd(groups, labelKeys.map((key) => labels?.[key]).join('\n'), () => ({
        labels: labelKeys.map((key) => ({ key, value: labels?.[key] ?? '' })),
        buckets: new Map<number, { sum: number; count: number }>(),
      }));
      const wallMs = Math.floor(this.zone.wallMs(atMs) / STEP_MS[step]) * STEP_MS[step];
      const bucket = getOrAdd(buckets, wallMs, () => ({ sum: 0, count: 0 }));
      bucket.sum += storedValue(value);
      bucket.count++;
    }
    return [...groups.values()].map(({ labels, buckets }) => ({
      labels,
      valueByWallMs: new Map(
        [...buckets].map(([wallMs, { sum, count }]) => [wallMs, isAverage ? Math.floor(sum / count) : sum]),
      ),
    }));
  }
}

export class MetricStore {
  readonly #byService = new Map<string, Record<Scope, Map<string, Entity>>>();

  constructor(readonly zone: ServerZone) {}

  get services(): string[] {
    return [...this.#byService.keys()];
  }

  add(event: MetricEvent): void {
    const { service, instance, tool } = event;
    this.register('Service', service, service).add(event);
    if (instance !== undefined) this.register('ServiceInstance', service, instance).add(event);
    if (tool !== undefined) this.register('Endpoint', service, tool).add(event);
  }

  register(scope: Scope, service: string, name: string): Entity {
    const scopes = getOrAdd(this.#byService, service, () => ({
      Service: new Map<string, Entity>(),
      ServiceInstance: new Map<string, Entity>(),
      Endpoint: new Map<string, Entity>(),
    }));
    return getOrAdd(scopes[scope], name, () => new Entity(service, name, this.zone));
  }

  find(scope: Scope, service: string, name: string): Entity | undefined {
    return this.#byService.get(service)?.[scope].get(name);
  }

  list(scope: Scope, service: string): Entity[] {
    return [...(this.#byService.get(service)?.[scope].values() ?? [])];
  }
}
