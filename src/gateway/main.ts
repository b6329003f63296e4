#!/usr/bin/env node
import { createGateway, listen, readOnlyOap } from './app.js';
import { logOapStatus } from './upstream/check-oap.js';
import { describeFlags, readFlags, runCommand, UsageError } from './cli/flags.js';
import { isLoopback } from './access/guards.js';
import { GATEWAY_FLAGS, readAccess, readOapSettings } from './cli/settings.js';
import { pictureRoutes } from './pictures/routes.js';
import { SHARE_USAGE, signLinks } from './share/command.js';
import { shareRoutes } from './share/routes.js';
import { readSharing } from './share/settings.js';
import { OapStore } from './store/store.js';
import { statusRoute } from './routes/status.js';

const DEFAULT_PORT = 8128;

const HELP = `Usage: oap-agent-widgets serve --oap URL [flags]
       ${SHARE_USAGE}

Serves the widgets at /widgets/, an iframe page at /embed, pictures at /image.svg and /image.png,
the part of OAP that they read at /oap, a status page at / and a health check at /healthz,
by default on port ${DEFAULT_PORT}.
It has no login: put it behind your own. With OAP_WIDGETS_SHARE_SECRET set, /share/ serves signed links.

${describeFlags(GATEWAY_FLAGS)}`;

runCommand(async () => {
  const [command, ...args] = process.argv.slice(2);
  if (command === '--help' || command === '-h' || command === 'help') return console.log(HELP);
  if (command === 'share') return console.log((await signLinks(args, process.env)).join('\n'));
  if (command !== 'serve') throw new UsageError(HELP);
  const values = readFlags(GATEWAY_FLAGS, args, process.env);
  if (values.help.length > 0) return console.log(HELP);

  const access = readAccess(values, DEFAULT_PORT);
  const sharing = readSharing(values, process.env);
  const settings = readOapSettings(values, !!sharing);
  const store = new OapStore(settings);
  const app = createGateway(access, readOnlyOap(store)).get('/', statusRoute(settings));
  app.route('/', pictureRoutes(access, store.client)).route('/', shareRoutes(store, sharing));
  const gateway = await listen(app, access);
  console.log(`Gateway: ${gateway.url}/`);
  if (!isLoopback(access.host)) console.error('Anyone who can reach this address can read what it serves.');
  // As a container's first process, Node ignores these unless it listens for them.
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => void gateway.close().then(() => process.exit()));
  await logOapStatus(settings);
});
