import { createHmac } from 'node:crypto';
import { createGateway, listen, readOnlyOap } from '../../src/gateway/app.js';
import { readFlags } from '../../src/gateway/cli/flags.js';
import { GATEWAY_FLAGS, readAccess, readOapSettings } from '../../src/gateway/cli/settings.js';
import { pictureRoutes } from '../../src/gateway/pictures/routes.js';
import { shareRoutes } from '../../src/gateway/share/routes.js';
import { readSharing } from '../../src/gateway/share/settings.js';
import { OapStore } from '../../src/gateway/store/store.js';

export const SHARE_ENV = { OAP_WIDGETS_SHARE_SECRET: 'a secret that is only for these tests' };

/** A share token, signed as the manual describes and with none of the gateway's code. */
export function tokenFor(inputs, { secret = SHARE_ENV.OAP_WIDGETS_SHARE_SECRET, alg = 'HS256', ...claims } = {}) {
  const parts = [{ alg }, { v: 1, exp: Math.floor(Date.now() / 1000) + 3600, inputs, ...claims }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${createHmac(alg === 'HS512' ? 'sha512' : 'sha256', secret)
    .update(signed)
    .digest('base64url')}`;
}

/** A gateway's routes, set up with the command's own flags. */
export function gatewayFor(oapUrl: string, flags: string[], env = SHARE_ENV) {
  const values = readFlags(GATEWAY_FLAGS, ['--oap', oapUrl, ...flags], {});
  const access = readAccess(values, 0);
  const log: string[] = [];
  const sharing = readSharing(values, env);
  const store = new OapStore(readOapSettings(values, !!sharing));
  const app = createGateway(access, readOnlyOap(store), (line) => log.push(line));
  app.route('/', pictureRoutes(access, store.client)).route('/', shareRoutes(store, sharing));
  return { app, access, log, store };
}

/** A gateway in this process, on a free port. */
export async function startGateway(oapUrl: string, ...flags: string[]) {
  const { app, access, log, store } = gatewayFor(oapUrl, flags);
  return { ...(await listen(app, access)), log, store };
}
