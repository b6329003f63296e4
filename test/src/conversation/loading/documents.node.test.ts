import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { storedFromDocument } from '../../../../demo/sample-oap/conversations/index.js';
import { openFromOap } from '../../../../src/conversation/loading/documents.js';
import { clientFor } from '../../../../src/oap/client.js';
import { sampleOap } from '../../../support/sample-oap.js';
import { bytesOf, documentOf, step, talk } from '../../../support/small-documents.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const SENDER = { service: 'Agent', instance: 'box' };
const reader = import('../../../../src/conversation/loading/conversation-document.js');

function stored(round: number) {
  const document = documentOf({ talks: [talk('t', [step('tool', 's', 1)])] });
  const counts = { talks: 1, steps: 1, streams: 1, segments: 0, unresolved: 0 };
  const summary = { ...document.summary, ...counts, from: Date.now(), to: Date.now() };
  return storedFromDocument(bytesOf({ ...document, summary, conversation: 'c', head: { round } }), SENDER);
}

it('lets go of the documents that a growing conversation has replaced', async () => {
  const { oap, endpoint, fetch } = sampleOap({ conversations: [] });
  const address = { ...SENDER, conversation: 'c', coldStage: false };
  const opened = [];
  let shown;
  const refresh = async (round: number) => {
    oap.putConversation(stored(round));
    const run = new AbortController();
    const ask = { signal: run.signal, notBeforeMs: performance.now(), previous: shown, reader };
    shown = await openFromOap(clientFor(endpoint, fetch), address, ask, shown);
    await shown.done;
    // On a busy machine the build seems slow, which would hold the next one back.
    shown.origin.delivery.nextBuildMs = 0;
    opened.push(new WeakRef(shown));
    run.abort();
  };
  for (const round of [1, 2, 3, 4]) await refresh(round);

  await setImmediate();
  collectGarbage();
  const keptRounds = opened.map((each) => each.deref()?.conversation.head.round);
  assert.deepEqual(keptRounds, [undefined, undefined, undefined, shown.conversation.head.round]);
  assert.equal(keptRounds.at(-1), 4);
});
