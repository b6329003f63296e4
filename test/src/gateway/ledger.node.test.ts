import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startGateway } from '../../support/gateway.js';
import { at, BIG, SMALL, storedPriced } from '../../support/priced-conversation.js';
import { startSampleOap } from '../../support/serve-sample-oap.js';

async function start(t, flags = ['--allow-conversations'], conversations = [storedPriced()]) {
  const oap = await startSampleOap({ conversations });
  const gateway = await startGateway(oap.endpoint, '--cache-mb', '0', ...flags);
  t.after(() => Promise.all([gateway.close(), oap.close()]));
  const reads = (route) => oap.requests.filter((request) => request.route === route);
  const ledger = (query = 'service=A&instance=i&round=2', id = 'c1') =>
    fetch(`${gateway.url}/oap/ai-agent/conversations/${id}/v1/ledger?${query}`);
  const spend = ({ round = 2, service = 'A', ...fields } = {}) => {
    const body = {
      range: { fromMs: 0, toMs: at(9999) },
      cuts: { timesMs: [], contextTokens: [] },
      coldStage: false,
      measure: true,
      conversations: [{ service, instance: 'i', conversation: 'c1', round }],
      ...fields,
    };
    return fetch(`${gateway.url}/oap/ai-agent/spend`, { method: 'POST', body: JSON.stringify(body) });
  };
  return { oap: oap.oap, gateway, reads, ledger, spend };
}
const tokensOf = async (reply) => {
  const [spend] = (await reply.json()).spends;
  return spend && spend.groups.reduce((sum, each) => sum + each.in + each.out + each.cache_read + each.cache_write, 0);
};

describe('the gateway’s ledgers', () => {
  it('works a ledger out once for all who ask, and says on its replies that it can', async (t) => {
    const { gateway, reads, ledger, spend } = await start(t);
    assert.equal(await tokensOf(await spend({ measure: false })), null);
    assert.equal(reads('view').length, 0);
    const [first, summed] = await Promise.all([ledger(), spend(), spend()]);
    const { calls } = await first.json();
    assert.deepEqual(new Set(calls.map(({ model }) => model)), new Set([BIG, SMALL]));
    assert.equal(await tokensOf(summed), 217_400);
    assert.equal(await tokensOf(await spend({ measure: false })), 217_400);
    assert.deepEqual([reads('view').length, reads('files').length], [1, 1]);
    const query = await fetch(`${gateway.url}/oap/graphql`, { method: 'POST', body: '{"query":"{version}"}' });
    assert.equal(query.headers.get('Oap-Gateway-Ledgers'), '1');
  });

  it('measures again for a new round, and reads only the new files', async (t) => {
    const { oap, reads, spend } = await start(t, undefined, [storedPriced({ isEarly: true })]);
    assert.equal(await tokensOf(await spend({ round: 1 })), 44_000);
    oap.putConversation(storedPriced());
    assert.equal(await tokensOf(await spend({ measure: false })), null);
    assert.equal(await tokensOf(await spend()), 217_400);
    const seqs = reads('files').map(({ url }) => url.searchParams.getAll('seq').sort());
    assert.deepEqual(seqs, [['1'], ['2', '3']]);
  });

  it('calls a ledger that ends before the listed round a lower bound', async (t) => {
    const { spend } = await start(t);
    assert.equal((await (await spend({ round: 3 })).json()).spends[0].mayLackCalls, true);
  });

  it('keeps to the flags, and refuses what it cannot read', async (t) => {
    const off = await start(t, []);
    const one = await start(t, ['--allow-conversations', '--service', 'A']);
    const replies = [
      [403, off.ledger()],
      [403, off.spend({ measure: false })],
      [403, one.ledger('service=B&instance=i')],
      [403, one.spend({ service: 'B', measure: false })],
      [400, one.ledger('service=A')],
      [400, one.ledger('service=A&instance=i&round=x')],
      [400, one.spend({ range: null })],
      [400, one.spend({ conversations: [{}] })],
      [404, one.ledger(undefined, 'unknown')],
    ];
    for (const [status, reply] of replies) assert.equal((await reply).status, status);
    assert.deepEqual([off.reads('view').length, one.reads('view').length], [0, 1]);
  });
});
