// Making content readable, beside the terminal colour parser that every shown text passes anyway.
import { colorCode } from '../../src/conversation/content/syntax.js';
import { asTerminalLeft } from '../../src/conversation/content/terminal.js';
import { ansiSpans } from '../../src/conversation/content/text-spans.js';
import { elapsedMs, ratioRow } from './measure.js';

const bar = (frame: number) =>
  `\r\x1b[K\x1b[32m${'#'.repeat(frame % 40)}\x1b[0m ${frame % 100}%${frame % 100 === 99 ? '\n' : ''}`;
const PROGRESS = Array.from({ length: 25_000 }, (_, frame) => bar(frame)).join('');
const CODE = 'export const total = (rows: Row[]) => rows.reduce((sum, row) => sum + row["n"], 0); // Adds up.\n'.repeat(
  80,
);

export default async function* ({ runs }) {
  for (const [name, work, baselineText] of [
    ['1 MB of progress bars, settled', () => asTerminalLeft(PROGRESS), PROGRESS],
    ['8 kB of TypeScript, coloured', () => colorCode(CODE, 'ts'), colorCode(CODE, 'ts')],
  ] as const) {
    const [ours, baseline] = [[], []];
    for (let run = 0; run < runs; run++) {
      ours.push(await elapsedMs(async () => work()));
      baseline.push(await elapsedMs(async () => ansiSpans(baselineText)));
    }
    yield ratioRow(`${name} ÷ reading its colour codes`, ours, baseline);
  }
}
