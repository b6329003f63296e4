import { generatedDocument, VIEW_PATH } from './documents.js';
import { elapsedMs, ratioRow } from './measure.js';
import { startDocumentServer, startGatewayCommand } from './processes.js';

export default async function* ({ files, runs, seed }) {
  const oap = await startDocumentServer(files[0] ?? generatedDocument('large', seed), '--gzip');
  const gateways = await Promise.all(
    [[], ['--reveal-secrets']].map((flags) => startGatewayCommand(oap.url, '--cache-mb', '0', ...flags)),
  );
  try {
    const times = [[], []];
    for (let run = 0; run < runs; run++) {
      for (const [index, { url }] of gateways.entries())
        times[index].push(await elapsedMs(async () => (await fetch(`${url}/oap${VIEW_PATH}`)).arrayBuffer()));
    }
    yield ratioRow(
      'First download through the gateway, from an OAP that takes no time: masked ÷ revealed',
      ...times,
      1.1,
    );
  } finally {
    await Promise.all([...gateways, oap].map(({ stop }) => stop()));
  }
}
