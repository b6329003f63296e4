// What masking adds to a conversation's load, through the gateway and in the page.
import { readFileSync } from 'node:fs';
import { storedFromDocument } from '../../demo/sample-oap/conversations/stored.js';
import { OAP_BUILD_MS_PER_MB } from '../../demo/sample-oap/index.js';
import { startSampleOap } from '../support/serve-sample-oap.js';
import { generatedDocument, VIEW_PATH } from './documents.js';
import { elapsedMs, ratioRow } from './measure.js';
import { startDocumentServer, startGatewayCommand } from './processes.js';
import { cpuMs, script, startStage } from './stage.js';

async function gatewayRow(pace: string, oapUrl: string, path: string, runs: number) {
  const gateways = await Promise.all(
    [[], ['--reveal-secrets']].map((flags) => startGatewayCommand(oapUrl, '--cache-mb', '0', ...flags)),
  );
  try {
    const times = [[], []];
    for (let run = 0; run < runs; run++) {
      for (const [index, { url }] of gateways.entries())
        times[index].push(await elapsedMs(async () => (await fetch(`${url}/oap${path}`)).arrayBuffer()));
    }
    return ratioRow(`First download through the gateway, ${pace}: masked ÷ revealed`, ...times, 1.1);
  } finally {
    await Promise.all(gateways.map(({ stop }) => stop()));
  }
}

async function* throughGateway(file: string, runs: number) {
  const stored = storedFromDocument(readFileSync(file), { service: 'Bench', instance: 'bench' });
  const instant = await startDocumentServer(file, '--gzip');
  const paced = await startSampleOap({ buildMsPerMb: OAP_BUILD_MS_PER_MB, conversations: [stored] });
  try {
    yield await gatewayRow('from an OAP that takes no time', instant.url, VIEW_PATH, 2 * runs + 1);
    const path = VIEW_PATH.replace('/bench/', `/${stored.row.conversation}/`);
    yield await gatewayRow('at OAP’s pace', paced.url, path, Math.min(runs, 3));
  } finally {
    await Promise.all([instant.stop(), paced.close()]);
  }
}

const VIEWS = ['conversation-timeline', 'conversation-transcript', 'evidence-panel'];
const STAGES = {
  Loading: (secrets) => `reader.open({ src: '/saved.json', secrets: '${secrets}' }, ${JSON.stringify(VIEWS)})`,
  'Counting masks, afterwards': () => 'reader.rest()',
  Searching: () => `reader.search('the')`,
};

async function* inPage(file: string, runs: number) {
  const stage = await startStage({});
  stage.files.set('/saved.json', readFileSync(file));
  for (const path of ['freezes/reader.js', 'clock.js'])
    stage.files.set(`/${path.split('/').at(-1)}`, readFileSync(new URL(path, import.meta.url)));
  const times = Object.fromEntries(Object.keys(STAGES).map((name) => [name, { mask: [], show: [] }]));
  try {
    for (let run = 0; run < 2 * runs; run++) {
      const secrets = run % 2 ? 'show' : 'mask';
      await stage.inNewTab(`${script('all')}<oap-scope></oap-scope>`, async (page) => {
        await page.evaluate(`import('/reader.js').then((module) => void (window.reader = module))`);
        for (const [name, code] of Object.entries(STAGES)) {
          const beforeMs = await cpuMs(page);
          await page.evaluate(code(secrets));
          times[name][secrets].push((await cpuMs(page)) - beforeMs);
        }
      });
    }
  } finally {
    await stage.close();
  }
  for (const [name, { mask, show }] of Object.entries(times))
    yield ratioRow(`${name}, main thread: masked ÷ shown`, mask, show, name === 'Loading' ? 1.1 : undefined);
}

export default async function* ({ files, runs, seed }) {
  const file = files[0] ?? generatedDocument('large', seed);
  yield* throughGateway(file, runs);
  yield* inPage(file, runs);
}
