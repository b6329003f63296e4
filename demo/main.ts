// `npm start`: the demo pages and the built widgets, on the sample backend.
import { serve, type HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { FAULTS, type FaultName } from './sample-oap/faults.js';
import { createSampleOap } from './sample-oap/index.js';
import { overHttp } from './sample-oap/node.js';
import { savedDocuments } from './saved-documents.js';

const HELP = `Usage: npm start -- [options]

  --port N          The port on 127.0.0.1. By default a free one.
  --documents DIR   Also serve every view.json below DIR, with the .sd files beside it.
  --seed N          Another set of sample data.
  --fault NAME      Make every request to the backend fail:
${Object.entries(FAULTS)
  .map(([name, meaning]) => `                      ${name.padEnd(9)}${meaning}`)
  .join('\n')}
  --help`;

const folder = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function wholeNumber(flag: string, text: string): number {
  if (!/^\d+$/.test(text)) throw new Error(`${flag} takes a whole number, not "${text}".`);
  return Number(text);
}

function fail(failure: unknown): void {
  console.error((failure as Error).message);
  process.exitCode = 1;
}

function main(): void {
  const { port, documents, seed, fault, help } = parseArgs({
    options: {
      port: { type: 'string', default: '0' },
      documents: { type: 'string' },
      seed: { type: 'string', default: '1' },
      fault: { type: 'string' },
      help: { type: 'boolean' },
    },
  }).values;
  if (help) return console.log(HELP);
  if (fault !== undefined && !Object.hasOwn(FAULTS, fault)) {
    throw new Error(`--fault takes one of ${Object.keys(FAULTS).join(', ')}, not "${fault}".`);
  }

  const oap = createSampleOap({ contextPath: '/oap', seed: wholeNumber('--seed', seed), fault: fault as FaultName });
  for (const saved of documents === undefined ? [] : savedDocuments(documents)) {
    oap.putConversation(saved);
    console.log(`service="${saved.service}" instance="${saved.instance}" conversation="${saved.row.conversation}"`);
  }

  const backend = overHttp(oap);
  const app = new Hono<{ Bindings: HttpBindings }>()
    .all('/oap/*', ({ req, env }) => backend(req.raw, env))
    .use(
      '/widgets/*',
      serveStatic({ root: folder('../dist/browser'), rewriteRequestPath: (path) => path.slice('/widgets'.length) }),
    )
    .use(serveStatic({ root: folder('pages') }));

  serve({ fetch: app.fetch, hostname: '127.0.0.1', port: wholeNumber('--port', port) }, (address) =>
    console.log(`Demo, on sample data: http://127.0.0.1:${address.port}/`),
  ).on('error', fail);
}

try {
  main();
} catch (failure) {
  fail(failure);
}
