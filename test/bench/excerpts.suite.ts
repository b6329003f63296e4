// Cutting an excerpt out of a large conversation under Node, beside the floor: `JSON.parse` of the whole document.
import { readFileSync } from 'node:fs';
import { conversationFile } from '../../src/conversation/excerpt/document.js';
import { excerptOf } from '../../src/conversation/excerpt/excerpt.js';
import { conversationMarkdown } from '../../src/conversation/excerpt/markdown.js';
import { read } from '../support/small-documents.js';
import { generatedDocument } from './documents.js';
import { elapsedMs, ratioRow } from './measure.js';

export default async function* ({ files, runs, seed }) {
  const text = readFileSync(files[0] ?? generatedDocument('large', seed), 'utf8');
  const conversation = await read(text);
  const main = conversation.stepsOf(0);
  for (const share of [0.01, 0.5]) {
    const times = { floor: [], finding: [], Markdown: [], file: [] };
    for (let run = 0; run < runs; run++) {
      const first = Math.floor(main.length / 4) + run;
      const [since, until] = [first, first + Math.floor(main.length * share)].map((at) => conversation.idOf(main[at]));
      times.floor.push(await elapsedMs(() => JSON.parse(text)));
      times.finding.push(await elapsedMs(() => Promise.resolve(excerptOf(conversation, { since, until }))));
      const excerpt = excerptOf(conversation, { since, until });
      times.Markdown.push(await elapsedMs(() => conversationMarkdown(conversation, excerpt)));
      times.file.push(await elapsedMs(() => conversationFile(conversation, excerpt)));
    }
    for (const work of ['finding', 'Markdown', 'file']) {
      yield ratioRow(`${share * 100}% of the main stream, ${work} ÷ floor`, times[work], times.floor);
    }
  }
}
