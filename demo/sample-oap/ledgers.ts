import { ledgerRoutes } from '../../src/gateway/ledger/routes.js';
import { OapClient } from '../../src/oap/client.js';
import { downloadFiles, downloadView } from '../../src/oap/conversation-routes.js';

/** The gateway's ledger routes over a sample backend in the same process. Mount them in front of that backend. */
export function sampleLedgers(oap: { fetch(request: Request): Promise<Response> }, contextPath = '') {
  const client = new OapClient(`http://localhost${contextPath}`, (url, init) => oap.fetch(new Request(url, init)));
  return ledgerRoutes({
    check() {},
    openDocument: (address, signal) => downloadView(client, address, signal),
    openFiles: (address, session, seqs, signal) => downloadFiles(client, address, session, seqs, signal),
  });
}
