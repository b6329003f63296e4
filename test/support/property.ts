import fc from 'fast-check';

const env = globalThis.process?.env ?? {};

/**
 * Checks a fast-check property with a fixed seed, so that CI is quick and repeatable. For a longer run:
 * `PROPERTY_SEED=random PROPERTY_RUNS=100000 npm test -- test/src/conversation`. A failure prints its seed.
 */
export async function checkProperty<T>(property: fc.IRawProperty<T>, runs = 100): Promise<void> {
  const seed = env.PROPERTY_SEED === 'random' ? undefined : Number(env.PROPERTY_SEED ?? 1);
  await fc.assert(property, { seed, includeErrorInReport: true, numRuns: Number(env.PROPERTY_RUNS ?? runs) });
}
