import { createGateway, listen, readOnlyOap } from '../../src/gateway/app.js';
import { readFlags } from '../../src/gateway/flags.js';
import { GATEWAY_FLAGS, readAccess, readOapSettings } from '../../src/gateway/settings.js';

/** A gateway in this process, on a free port, started with the command's own flags. */
export async function startGateway(oapUrl: string, ...flags: string[]) {
  const values = readFlags(GATEWAY_FLAGS, ['--oap', oapUrl, ...flags], {});
  const access = readAccess(values, 0);
  const log: string[] = [];
  const app = createGateway(access, readOnlyOap(readOapSettings(values)), (line) => log.push(line));
  return { ...(await listen(app, access)), log };
}
