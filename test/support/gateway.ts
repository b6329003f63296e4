import { createGateway, listen, readOnlyOap } from '../../src/gateway/app.js';
import { readFlags } from '../../src/gateway/cli/flags.js';
import { GATEWAY_FLAGS, readAccess, readOapSettings } from '../../src/gateway/cli/settings.js';
import { OapStore } from '../../src/gateway/store/store.js';

/** A gateway's routes, set up with the command's own flags. */
export function gatewayFor(oapUrl: string, flags: string[]) {
  const values = readFlags(GATEWAY_FLAGS, ['--oap', oapUrl, ...flags], {});
  const access = readAccess(values, 0);
  const log: string[] = [];
  const store = new OapStore(readOapSettings(values));
  const app = createGateway(access, readOnlyOap(store), (line) => log.push(line));
  return { app, access, log, store };
}

/** A gateway in this process, on a free port. */
export async function startGateway(oapUrl: string, ...flags: string[]) {
  const { app, access, log, store } = gatewayFor(oapUrl, flags);
  return { ...(await listen(app, access)), log, store };
}
