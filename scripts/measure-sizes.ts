import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { OutputChunk, OutputPlugin } from 'rollup';
import { bundleForBrowsers, minifyFully, type Bundle } from './build-browser.js';
import { SIZE_BUDGETS, type SizeBudget } from './size-budgets.js';

type Chunk = Pick<OutputChunk, 'fileName' | 'moduleIds' | 'imports'>;

export interface Measurement {
  budget: SizeBudget;
  files: { chunk: OutputChunk; gzipBytes: number }[];
}

function fetchedFor<Each extends Chunk>({ file, drawsWith }: SizeBudget, chunks: Each[]): Each[] {
  const fetched = new Set(
    chunks.filter(
      ({ fileName, moduleIds }) => fileName === file || drawsWith.some((path) => moduleIds.includes(resolve(path))),
    ),
  );
  for (const { imports } of fetched) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) fetched.add(chunk);
  }
  return [...fetched];
}

/** The full build's minifier, spent only on the files that count. */
function minifyFetched(minifier: OutputPlugin, budgets: SizeBudget[]): OutputPlugin {
  const renderChunk = minifier.renderChunk as Extract<OutputPlugin['renderChunk'], (...args: never[]) => unknown>;
  return {
    name: 'minify-fetched',
    renderChunk(code, chunk, options, meta) {
      const fetched = budgets.flatMap((budget) => fetchedFor(budget, Object.values(meta.chunks)));
      const counts = fetched.some(({ fileName }) => fileName === chunk.fileName);
      return counts ? renderChunk.call(this, code, chunk, options, meta) : null;
    },
  };
}

async function measure({ build, output }: Bundle, budgets: SizeBudget[]): Promise<Measurement[]> {
  const generated = await build.generate({
    ...output,
    plugins: minifyFully().map((minifier) => minifyFetched(minifier, budgets)),
  });
  const chunks = generated.output.filter((file) => file.type === 'chunk');
  return budgets.map((budget) => ({
    budget,
    files: fetchedFor(budget, chunks).map((chunk) => ({ chunk, gzipBytes: gzipSync(chunk.code, { level: 9 }).length })),
  }));
}

/** What the full build would make of the present source, for each budget. It writes nothing. */
export async function measureSizes(): Promise<Measurement[]> {
  const gone = SIZE_BUDGETS.flatMap(({ drawsWith }) => drawsWith).find((path) => !existsSync(path));
  if (gone) throw new Error(`${gone} is gone: review scripts/size-budgets.ts`);
  const { elements, all } = await bundleForBrowsers({ quick: false });
  const budgetsOf = (isAll: boolean) => SIZE_BUDGETS.filter(({ file }) => (file === 'all.js') === isAll);
  return (await Promise.all([measure(elements, budgetsOf(false)), measure(all, budgetsOf(true))])).flat();
}
