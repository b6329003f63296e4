import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TimeSlice } from '../../../../src/async/scheduler.js';
import { valueInPieces } from '../../../../src/conversation/content/long-json.js';
import { asTerminalLeftInSlices } from '../../../../src/conversation/content/terminal.js';
import { conversationFile } from '../../../../src/conversation/excerpt/document.js';
import { excerptOf } from '../../../../src/conversation/excerpt/excerpt.js';
import { areRecordsAtHand, readRecordsOf } from '../../../../src/conversation/model/large-records.js';
import { findMaskedSteps } from '../../../../src/conversation/model/masked-steps.js';
import { parseInSlices } from '../../../../src/conversation/reader/parse-in-slices.js';
import { CHANGE, conform } from '../../../../src/conversation/reader/shapes.js';
import { MASK } from '../../../../src/text/masking/mask.js';
import { tool } from '../../../support/chat-document.js';
import { keyOf } from '../../../support/secrets.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';

const [KEY, MASKED_KEY] = [keyOf('github'), `ghp_${MASK}`];
const documentWith = (steps, fields = {}) => documentOf({ talks: [talk('t', steps)], ...fields });

test('a long text is previewed, and read and saved whole, wherever its escapes and letters are cut', async () => {
  // The unit has 15 bytes in JSON, so every place in it comes to lie at the cut.
  for (let shift = 0; shift < 15; shift++) {
    const start = `${'x'.repeat(shift)}${'\\\x01語"é'.repeat(10_000)}`;
    const conversation = await read(documentWith([tool('a', 1, { result: `${start} ${KEY}`, failed: true })]));
    const preview = conversation.resultOf(0);
    assert.ok(start.startsWith(preview) && preview.length > 10_900 && preview.length < 11_000);
    assert.deepEqual([conversation.node(0).result, conversation.node(0).failed], [preview, true]);
    assert.deepEqual([conversation.isLong(0, 'text'), conversation.isLong(0, 'result')], [false, true]);
    assert.ok((await conversation.wholeText(0, 'result', new TimeSlice())).join('') === `${start} ${MASKED_KEY}`);
    const file = await conversationFile(conversation, excerptOf(conversation, { since: 'a' }));
    assert.ok(JSON.parse(await file.text()).talks[0].children[0].result === `${start} ${MASKED_KEY}`);
  }
});

const fileChange = (number: number, lines = [`+"{[${number},`]) => ({ path: `${number}.ts`, hunks: [{ lines }] });
const largeRecord = () => ({
  step: 'a',
  gaps: 'not a list'.repeat(9000),
  changes: [
    ...Array.from({ length: 1500 }, (_, number) => fileChange(number)),
    'not a change'.repeat(9000),
    fileChange(1500, [`+${'long '.repeat(20_000)}${KEY}`, ...Array(9000).fill('+a line')]),
    fileChange(1501),
  ],
  unknown: ['kept'.repeat(20_000)],
});

test('JSON that is parsed and written in slices equals JSON that is not', async () => {
  for (const json of [JSON.stringify(largeRecord()), JSON.stringify(largeRecord(), null, 1)]) {
    const record = await parseInSlices(json, CHANGE, new TimeSlice());
    assert.ok((await valueInPieces(record)).join('') === JSON.stringify(conform(JSON.parse(json), CHANGE), null, 2));
  }
  const bars = Array.from({ length: 900 }, (_, line) => `\r0%\rdone ${line}`).join('\n');
  assert.equal(await asTerminalLeftInSlices(bars), bars.replaceAll('\r0%\r', ''));
});

test('a step’s large records are read whole and masked, and their masks are counted', async () => {
  const workspace_changes = [{ step: 'b' }, largeRecord()];
  const conversation = await read(documentWith([tool('a', 1), tool('b', 2)], { workspace_changes }));
  const { changes } = conversation;
  assert.deepEqual([areRecordsAtHand(changes, 0), areRecordsAtHand(changes, 1)], [false, true]);
  await readRecordsOf(conversation, changes, 0);
  const [{ changes: files }] = changes.of(0);
  assert.deepEqual([files.length, areRecordsAtHand(changes, 0)], [1502, true]);
  assert.ok(files[1500].hunks[0].lines[0] === `+${'long '.repeat(20_000)}${MASKED_KEY}`);
  assert.deepEqual(await findMaskedSteps(conversation), [{ step: 0, count: 1 }]);
});

test('a secret in the title is counted, unless the title only quotes a prompt that has it', async () => {
  const found = async (title: string, text: string) =>
    findMaskedSteps(await read(documentWith([step('message.external', 'a', 1, { text })], { summary: { title } })));
  assert.deepEqual(await found(`Rotate ${KEY}`, 'Hello'), [{ step: -1, count: 1 }]);
  assert.deepEqual(await found(`Use ${KEY.slice(0, 14)}…`, `Use ${KEY} to push`), [{ step: 0, count: 1 }]);
  assert.deepEqual(await found(`Rotate ${KEY}`, `Use ${KEY}`), [
    { step: 0, count: 1 },
    { step: -1, count: 1 },
  ]);
});
