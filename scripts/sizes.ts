// Prints each size budget, the files that count towards it and its heaviest modules: `npm run sizes -- 30` lists thirty.
import { transformSync } from 'esbuild';
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildLocales } from './build-locales.js';
import { measureSizes, type Measurement } from './measure-sizes.js';

const moduleCount = Number(process.argv[2] ?? 12);
const kb = (bytes: number) => (bytes / 1000).toFixed(1);
const line = (bytes: number, name: string) => console.log(`${kb(bytes).padStart(8)}  ${name}`);
const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** An estimate: a file's size is shared out among its modules, by what each weighs when it is packed alone. */
function moduleWeights({ chunk, gzipBytes }: Measurement['files'][number]): { name: string; bytes: number }[] {
  const alone = Object.entries(chunk.modules).map(([id, { code }]) => ({
    name: relative('.', id.replace('\0', '')),
    bytes: gzipSync(transformSync(code ?? '', { minify: true, legalComments: 'none' }).code).length,
  }));
  const share = gzipBytes / sum(alone.map(({ bytes }) => bytes));
  return alone.map(({ name, bytes }) => ({ name, bytes: bytes * share }));
}

buildLocales();
for (const { budget, files } of await measureSizes()) {
  const totalBytes = sum(files.map(({ gzipBytes }) => gzipBytes));
  const leftBytes = budget.limitKb * 1000 - totalBytes;
  const verdict = leftBytes < 0 ? `${kb(-leftBytes)} OVER` : `${kb(leftBytes)} left`;
  console.log(`\n${budget.file} drawing ${budget.tag}: ${kb(totalBytes)} of ${budget.limitKb} kB gzipped, ${verdict}`);
  for (const { chunk, gzipBytes } of files) line(gzipBytes, chunk.fileName);
  console.log('  Heaviest modules, roughly:');
  const modules = files.flatMap(moduleWeights).sort((a, b) => b.bytes - a.bytes);
  for (const { name, bytes } of modules.slice(0, moduleCount)) line(bytes, name);
  if (leftBytes < 0) process.exitCode = 1;
}
