export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** A row for ours ÷ the baseline, from the medians of both. */
export function ratioRow(measure: string, ours: number[], baseline: number[], atMost?: number, unit = 'ms') {
  const [top, bottom] = [median(ours), median(baseline)];
  return {
    measure,
    value: top / bottom,
    atMost,
    from: `${Number(top.toPrecision(3))} ÷ ${Number(bottom.toPrecision(3))} ${unit}`,
  };
}
