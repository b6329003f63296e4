#!/usr/bin/env node
// The demo pages, served by the gateway, on the sample backend or on a real OAP.
import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { createGateway, listen, readOnlyOap, type App } from '../src/gateway/app.js';
import { logOapStatus } from '../src/gateway/upstream/check-oap.js';
import { describeFlags, readFlags, runCommand, UsageError, wholeNumber, type Flag } from '../src/gateway/cli/flags.js';
import { GATEWAY_FLAGS, readAccess, readOapSettings } from '../src/gateway/cli/settings.js';
import { pictureRoutes } from '../src/gateway/pictures/routes.js';
import { OapStore } from '../src/gateway/store/store.js';
import { OapClient } from '../src/oap/client.js';
import { FAULTS, type FaultName } from './sample-oap/faults.js';
import { createSampleOap, OAP_BUILD_MS_PER_MB } from './sample-oap/index.js';
import { sampleLedgers } from './sample-oap/ledgers.js';
import { overHttp } from './sample-oap/node.js';
import { savedDocuments } from './saved-documents.js';
import { servePages } from './site/pages.js';
import { findSubject, SAMPLE_SUBJECT } from './site/subject.js';

const ANY_ADDRESS = /\/\/(0\.0\.0\.0|\[::\]):/;
/** Made-up data is no secret, so the gallery's snippets work in any page that this machine serves. */
const LOCAL_PAGES = ['http://localhost:*', 'http://127.0.0.1:*'];

const faultList = Object.entries(FAULTS).map(([name, meaning]) => `\n  ${name.padEnd(9)}${meaning}`);

const SAMPLE_FLAGS = {
  documents: { value: 'DIR', help: 'Also serve every view.json below DIR, with the .sd files beside it.' },
  seed: { value: 'N', help: 'Another set of sample data.' },
  'oap-pace': { help: 'Take as long as OAP to build a document: 11 seconds for 70 MB.' },
  fault: { value: 'NAME', help: `Make every request to the sample backend fail:${faultList.join('')}` },
} satisfies Record<string, Flag>;

const FLAGS = { ...SAMPLE_FLAGS, ...GATEWAY_FLAGS };
type Values = Record<keyof typeof FLAGS, string[]>;

const HELP = `Usage: oap-agent-widgets-demo [flags]      (in a checkout: npm start -- [flags])

Shows the widgets on sample data, or with --oap on a real OAP through the gateway. It picks a free port by default.

${describeFlags(FLAGS)}`;

function refuseFlags(values: Values, names: string[], reason: string): void {
  const given = names.find((name) => values[name as keyof Values].length > 0);
  if (given) throw new UsageError(`--${given} ${reason}`);
}

/** What the widgets read at `/oap`, and what pictures read. */
interface Backend {
  routes: App;
  client: OapClient;
}

function sampleBackend(values: Values): Backend {
  refuseFlags(values, ['service', 'oap-header', 'cache-mb', 'max-builds'], 'needs --oap.');
  const {
    documents,
    seed: [seed = '1'],
    fault: [fault],
  } = values;
  if (fault !== undefined && !Object.hasOwn(FAULTS, fault)) {
    throw new UsageError(`--fault takes one of ${Object.keys(FAULTS).join(', ')}, not "${fault}".`);
  }
  const oap = createSampleOap({
    contextPath: '/oap',
    seed: wholeNumber('seed', seed),
    fault: fault as FaultName,
    buildMsPerMb: values['oap-pace'].length > 0 ? OAP_BUILD_MS_PER_MB : 0,
  });
  for (const saved of documents.flatMap((folder) => savedDocuments(folder))) {
    oap.putConversation(saved);
    console.log(`service="${saved.service}" instance="${saved.instance}" conversation="${saved.row.conversation}"`);
  }
  const backend = overHttp(oap);
  const routes = new Hono<{ Bindings: HttpBindings }>()
    .route('/', sampleLedgers(oap, '/oap'))
    .all('*', ({ req, env, res }) => {
      env.outgoing.setHeaders(res.headers);
      return backend(req.raw, env);
    });
  return { routes, client: new OapClient('http://sample/oap', (url, init) => oap.fetch(new Request(url, init))) };
}

function realBackend(values: Values): Backend {
  refuseFlags(values, Object.keys(SAMPLE_FLAGS), 'is for the sample backend, and cannot go with --oap.');
  const store = new OapStore(readOapSettings(values));
  return { routes: readOnlyOap(store), client: store.client };
}

runCommand(async () => {
  const values = readFlags(FLAGS, process.argv.slice(2), process.env);
  if (values.help.length > 0) return console.log(HELP);
  const isSample = values.oap.length === 0;
  const access = readAccess(values, 0);
  if (isSample && values.documents.length === 0) {
    access.allowOrigins.push(...LOCAL_PAGES);
    access.allowFrames.push(...LOCAL_PAGES);
  }
  const { routes, client } = isSample ? sampleBackend(values) : realBackend(values);
  const app = createGateway(access, routes).route('/', pictureRoutes(access, client));
  servePages(app, isSample, () =>
    isSample ? SAMPLE_SUBJECT : findSubject(`${url.replace(ANY_ADDRESS, '//localhost:')}/oap`),
  );
  const { url } = await listen(app, access);
  console.log(`Demo${isSample ? ', on sample data' : ''}: ${url}/`);
  if (!isSample) await logOapStatus(readOapSettings(values));
});
