// One conversation through the ways in that the README's snippet does not use, beside the same floor.
import { factsOf } from './conversations/facts.js';
import { loadingRows } from './conversations/rows.js';
import { compare, documentsFor, runOn } from './conversations/runs.js';
import { startTabs, VIEWS } from './conversations/tabs.js';
import { VIEW_PATH } from './documents.js';
import { startDocumentServer, startGatewayCommand } from './processes.js';

export default async function* ({ files, runs, seed }) {
  const [[name, [path]]] = documentsFor({ files, seed }, ['large']);
  const tabs = await startTabs();
  try {
    const ways = {
      'from src': (url, facts) => compare(tabs, url, facts, { inputs: { src: url + VIEW_PATH } }),
      'with a file for each element': (url, facts) => compare(tabs, url, facts, { entries: VIEWS }),
      'second in its page': async (url, facts) => ({
        floor: await tabs.inNewTab(({ call }) => call('floor', url).then(() => call('floor', url))),
        load: await tabs.inNewTab(async ({ load, call }) => {
          await load({ src: `${url}/first` }, facts);
          return call('loadAnother', `${url}/second`, facts);
        }),
      }),
    };
    for (const [way, work] of Object.entries(ways))
      yield* loadingRows(`${name}, ${way}`, await runOn([path], runs, work));

    const oap = await startDocumentServer(path, '--gzip');
    const gateway = await startGatewayCommand(oap.url, '--allow-origin', tabs.origin);
    try {
      const [facts, through] = [factsOf(path), []];
      for (let run = 0; run < runs; run++) through.push(await compare(tabs, `${gateway.url}/oap`, facts));
      yield* loadingRows(`${name}, both sides gzipped through the gateway`, through);
    } finally {
      await Promise.all([gateway.stop(), oap.stop()]);
    }
  } finally {
    await tabs.close();
  }
}
