// `npm run bench`: times the built files beside a baseline in the same run, and prints each figure with its target.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

const suites = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.+)\.suite\.ts$/.exec(file)?.[1] ?? []);

const HELP = `Usage: npm run bench -- [suite…] [--file DOCUMENT.json]… [--runs N] [--seed N]

Suites: ${suites.join(', ')}. By default all run.
  --file   Time this saved conversation in place of the generated ones. Names such as large.json and
           large-7.json count as seeds of that preset, and get its targets.
  --runs   Each figure is the median of this many. Default 5.
  --seed   The first seed of the generated conversations. Default 1.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    file: { type: 'string', multiple: true, default: [] },
    runs: { type: 'string', default: '5' },
    seed: { type: 'string', default: '1' },
    help: { type: 'boolean' },
  },
});
const options = { files: values.file, runs: Number(values.runs), seed: Number(values.seed) };
if (values.help || positionals.some((name) => !suites.includes(name)) || !(options.runs >= 1 && options.seed >= 0)) {
  console.log(HELP);
  process.exit(values.help ? 0 : 2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, medians of ${options.runs}`);
for (const name of positionals.length > 0 ? positionals : suites) {
  console.log(`\n## ${name}\n\n| Measure | Result | Target | Horizon | From |\n|---|---|---|---|---|`);
  // A suite is an async generator of rows: `{measure, value, atMost?, unit?, horizon?, from?}`.
  for await (const { measure, value, atMost, unit = '', horizon = '', from = '' } of (
    await import(`./${name}.suite.ts`)
  ).default(options)) {
    const target = atMost === undefined ? '' : `${atMost}${unit}${value <= atMost ? '' : ', **missed**'}`;
    console.log(`| ${measure} | ${Number(value.toPrecision(3))}${unit} | ${target} | ${horizon} | ${from} |`);
  }
}
