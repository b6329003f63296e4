import { MINUTE_MS } from '../../server-zone.js';
import type { Script } from '../builder/script.js';
import { bash, Workspace } from '../builder/tools.js';
import { CONVERSATIONS, STEPS } from '../names.js';
import { PROJECT_NOTES } from '../phrases/prompts.js';
import { Filler, passed } from './filler.js';
import { begin, type SampleOptions } from './story.js';

const EXPORT = 'src/invoices/export.ts';
const SLOW_LOOP = `  for (const invoice of invoices) {
    invoice.lines = await db.lines.findMany({ where: { invoiceId: invoice.id } });
  }`;
const ONE_QUERY = `  const lines = await db.lines.findMany({ where: { invoice: { month } } });
  const byInvoice = Map.groupBy(lines, (line) => line.invoiceId);
  for (const invoice of invoices) invoice.lines = byInvoice.get(invoice.id) ?? [];`;
const EXPORT_CODE = `export async function exportMonth(month: string) {
  const invoices = await db.invoices.findMany({ where: { month } });
${SLOW_LOOP}
  return toCsv(invoices);
}
`;
const REFUSED = `Exit code 1\n\x1b[31mError: connect ECONNREFUSED 127.0.0.1:5432\x1b[0m
    at TCPConnectWrap.afterConnect (node:net:1615:16)`;
const EXCUSES = ['The database may still be starting. Trying again.', 'Once more.', undefined];

/** Logs fill the context, lunch outlasts the cache, and then a subagent keeps trying a command that cannot work. */
export function cacheMiss(options: SampleOptions): Script {
  const script = begin(options, 2.2, { id: CONVERSATIONS.cacheMiss, title: 'Speed up the monthly invoice export' });
  const { main, random } = script;
  const filler = new Filler(random);
  const files = new Workspace({ [EXPORT]: EXPORT_CODE });
  let part = 0;
  const readLog = (length: number) =>
    main.use(bash(`cat logs/export-${++part}.log`, 'Read the export log', filler.text('log', length)));

  main.talk('The monthly invoice export took 51 minutes last night. It used to take four. What changed?');
  filler.work(main.inject(PROJECT_NOTES), 6).reply('Nothing in the code stands out yet. Do you have logs of that run?');
  main.wait(6 * MINUTE_MS).talk('They are all in logs/. Read every one, I do not want to miss anything.');
  while (main.context.tokens < 285_000) readLog(random.between(26_000, 40_000));
  readLog(Math.round((300_000 - main.context.tokens) * 3.6));
  main.captures = true;
  main
    .use(files.read(EXPORT))
    .reply(
      `\`${EXPORT}\` runs **one query per invoice**: 48,210 of them last night. One query for the month would do.`,
    );

  main.wait(78 * MINUTE_MS);
  main.system = main.system.replace('Branch: main', 'Branch: faster-export');
  main.talk('Back from lunch. I made a branch: go ahead, and have a subagent measure it.').call({
    id: STEPS.cacheMiss.rewrite,
    say: 'I will load all the lines at once and group them in memory.',
    tools: [files.edit(EXPORT, SLOW_LOOP, ONE_QUERY)],
  });
  const [timer] = main.delegate([{ label: 'Benchmark the export', prompt: 'Time the export of a full month.' }]);
  main.captures = false;

  const benchmark = (result: string, extra: object) => bash('npm run bench:export', 'Time the export', result, extra);
  for (let attempt = 0; attempt < 9; attempt++) {
    const id = attempt === 0 ? STEPS.cacheMiss.loopStart : undefined;
    const tools = [benchmark(REFUSED, { id, failed: true, tookMs: random.between(30_000, 31_000) })];
    timer.call({ say: attempt === 0 ? undefined : random.pick(EXCUSES), tools });
  }
  timer.reply('I could not measure it: all nine attempts failed with `ECONNREFUSED` on port 5432.');
  main
    .hear(timer)
    .say(
      'The database was never started. I will do that, and measure it myself.',
      bash('docker compose up -d --wait db', 'Start the database', 'Container shop-db-1  Healthy', { tookMs: 9000 }),
    )
    .use(benchmark('exported 48,210 invoices in 38.4 s (2 queries)', { tookMs: 41_000 }))
    .use(bash('npm test -- test/invoices', 'Run the invoice tests', passed(57), { tookMs: 8000 }))
    .reply('The export now takes **38 seconds** instead of 51 minutes, with 2 queries instead of 48,211.');
  return script;
}

/** One command prints 5 MB, and the prompt that follows carries it. */
export function bigResult(options: SampleOptions): Script {
  const script = begin(options, 9, { id: CONVERSATIONS.bigResult, title: 'Read the full load test log' });
  const log = `${new Filler(script.random).text('log', 5_000_000)}\nERROR [db] pool exhausted: 20 of 20 in use`;
  const { result: id, prompt } = STEPS.bigResult;
  script.main.captures = true;
  script.main
    .talk('The load test fell over near the end. The log is in load-test.log.')
    .use(bash('cat load-test.log', 'Read the whole log', log, { id, tookMs: 1900 }))
    .call({ id: prompt, say: 'The last line has it: **the pool ran out** at 20 connections. Raise `DB_POOL_SIZE`.' });
  return script;
}

const POLLS = 1000;

/** A step puts 280,000 tokens of log into the context, and every poll of a long night then pays to read them again. */
export function runaway(options: SampleOptions): Script {
  const script = begin(options, 21, { id: CONVERSATIONS.runaway, title: 'Watch the search reindex overnight' });
  const { main, random } = script;
  const log = new Filler(random).text('log', 1_000_000);
  const status = (done: number) =>
    bash('sleep 60; bin/reindex status', 'Check the reindex', `shard ${done} of ${POLLS} done`, { tookMs: 60_200 });
  main
    .talk('Start the search reindex, and watch it until it is done. I am going home.')
    .use(bash('bin/reindex start', 'Start the reindex', `started: ${POLLS} shards`))
    .say(
      'First I will see how the last run went.',
      bash('cat logs/reindex.log', 'Read the last run’s log', log, { id: STEPS.runaway.log, tookMs: 700 }),
    );
  for (let done = 1; done <= POLLS; done++) main.use(status(done));
  main.reply(`The reindex is done: all ${POLLS} shards, with no errors.`);
  return script;
}
