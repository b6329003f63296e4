// Null is "nothing was reported". It stays apart from zero through every operation here.

export type Values = (number | null)[];

/** Stored whole numbers, one for each bucket. */
export interface StoredSeries {
  name: string;
  /** The type of token, where the metric has that label beside the one in `name`. */
  type?: string;
  values: Values;
}

export function sum(values: Values): number | null {
  return values.reduce((total, value) => (value === null ? total : (total ?? 0) + value), null);
}

export function mean(values: Values): number | null {
  return divide(sum(values), values.filter((value) => value !== null).length);
}

export function divide(dividend: number | null, divisor: number | null): number | null {
  return dividend !== null && divisor ? dividend / divisor : null;
}

/** Adds series together, bucket by bucket. */
export function addUp(series: readonly StoredSeries[], buckets: number): Values {
  return Array.from({ length: buckets }, (_, index) => sum(series.map(({ values }) => values[index])));
}

/** Adds together the series that have the same name, as those of several agents do. */
export function mergeByName(series: readonly StoredSeries[]): StoredSeries[] {
  const merged = new Map<string, Values>();
  for (const { name, values } of series)
    merged.set(name, merged.get(name)?.map((value, index) => sum([value, values[index]])) ?? values);
  return [...merged].map(([name, values]) => ({ name, values }));
}

/** A ratio for each bucket, and the ratio of the sums. */
export interface Ratio {
  values: Values;
  total: number | null;
}

export function ratio(dividends: Values, divisors: Values): Ratio {
  return {
    values: divisors.map((divisor, index) => divide(dividends[index], divisor)),
    total: divide(sum(dividends), sum(divisors)),
  };
}

/** `cacheRead ÷ (input + cacheRead + cacheCreation)` in percent, from tokens by type. Null where nothing was read. */
export function weightedCacheShare(tokensByType: readonly StoredSeries[], buckets: number): Ratio {
  const ofTypes = (...types: string[]) =>
    addUp(
      tokensByType.filter(({ name }) => types.includes(name)),
      buckets,
    );
  return ratio(
    ofTypes('cacheRead').map((tokens) => 100 * (tokens ?? 0)),
    ofTypes('input', 'cacheRead', 'cacheCreation'),
  );
}
