import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { applyLedger, callUsage, modelOf, startLedger } from '../../../../src/conversation/ledger/ledger.js';
import { readCalls, unreadCalls } from '../../../../src/conversation/ledger/read-calls.js';
import { spendWithin } from '../../../../src/conversation/ledger/spend.js';
import { at, BIG, pricedConversation, SMALL } from '../../../support/priced-conversation.js';
import { read } from '../../../support/small-documents.js';
import { sourceOf } from '../../../support/stored-files.js';

async function ledgerOf({ document, files }, known?) {
  const conversation = await read(document);
  const ledger = startLedger(conversation, known);
  const source = sourceOf(files, ['c1']);
  await readCalls(conversation, unreadCalls(conversation, ledger), source, { signal: new AbortController().signal });
  return { conversation, ledger, requests: source.requests };
}
const modelsOf = ({ calls }) => calls.map(({ model }) => model);
const NO_CUTS = { timesMs: [], contextTokens: [] };
const ALWAYS = { fromMs: 0, toMs: at(9999) };

describe('the ledger', () => {
  it('takes models from the files, and the input but not the output of an unfinished call', async () => {
    const { ledger, conversation, requests } = await ledgerOf(pricedConversation());
    assert.deepEqual(modelsOf(ledger), [BIG, BIG, BIG, SMALL, SMALL, SMALL]);
    const usage = { in: 0, out: null, cache_read: 40_000, cache_write: 9600 };
    assert.deepEqual(ledger.calls[4], { id: 'cut-off', atMs: at(4004), model: SMALL, usage });
    assert.equal(requests.length, 1);

    const step = conversation.indexOf('cut-off');
    assert.equal(callUsage(conversation, step), null);
    applyLedger(conversation, ledger);
    assert.deepEqual([modelOf(conversation, step), callUsage(conversation, step)], [SMALL, usage]);
  });

  it('trusts an unfinished call’s counts only from Claude Code', async () => {
    const { ledger } = await ledgerOf(pricedConversation({ dialect: 'langsmith/1' }));
    assert.deepEqual([ledger.calls[4].model, ledger.calls[4].usage], [SMALL, null]);
  });

  it('reads no file for calls whose node names the model', async () => {
    const sample = pricedConversation({ isEarly: true });
    for (const node of sample.document.talks[0].children[0].children) if (node.usage) node.model = 'named';
    const { ledger, requests } = await ledgerOf(sample);
    assert.deepEqual([modelsOf(ledger), requests], [['named', 'named'], []]);
  });

  it('reads only the new files of a conversation that has grown', async () => {
    const early = await ledgerOf(pricedConversation({ isEarly: true }));
    const { ledger, requests } = await ledgerOf(pricedConversation(), early.ledger);
    assert.deepEqual(requests.flat().sort(), [2, 3]);
    assert.deepEqual(ledger, (await ledgerOf(pricedConversation())).ledger);
  });

  it('leaves calls unread whose file is missing or damaged', async () => {
    const sample = pricedConversation();
    sample.files[1].bytes = undefined;
    sample.files[2].bytes[120] ^= 1;
    const { ledger } = await ledgerOf(sample);
    assert.deepEqual(modelsOf(ledger), [BIG, BIG, null, null, null, null]);
    assert.deepEqual([ledger.calls[3].usage.in, ledger.calls[4].usage], [500, null]);
  });

  it('sums a range that holds its start and not its end', async () => {
    const { ledger } = await ledgerOf(pricedConversation());
    const { groups, failedTools, incompleteCalls } = spendWithin(ledger, { fromMs: at(3), toMs: at(4004) }, NO_CUTS);
    const sum = (type) => groups.reduce((total, group) => total + group[type], 0);
    assert.deepEqual(['in', 'out', 'cache_read', 'cache_write'].map(sum), [500, 20_300, 10_000, 76_000]);
    assert.deepEqual([failedTools, incompleteCalls], [1, 0]);
    assert.equal(spendWithin(ledger, ALWAYS, NO_CUTS).incompleteCalls, 1);
  });

  it('keeps calls apart that a price’s date or context limit divides', async () => {
    const { ledger } = await ledgerOf(pricedConversation());
    const written = (cuts) =>
      spendWithin(ledger, ALWAYS, { ...NO_CUTS, ...cuts })
        .groups.filter(({ model, cache_read }) => model === BIG && cache_read === 0)
        .map(({ cache_write }) => cache_write);
    assert.deepEqual(written({}), [43_000]);
    assert.deepEqual(written({ contextTokens: [10_000] }), [10_000, 33_000]);
    assert.deepEqual(written({ contextTokens: [33_000] }), [43_000]);
    assert.deepEqual(written({ timesMs: [at(4000)] }), [10_000, 33_000]);
    assert.deepEqual(written({ timesMs: [at(1)] }), [43_000]);
  });
});
