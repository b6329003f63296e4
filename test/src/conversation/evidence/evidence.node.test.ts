import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evidenceLabel, evidenceOf, positionText } from '../../../../src/conversation/evidence/evidence.js';
import { relationsOf } from '../../../../src/conversation/model/relations.js';
import { isClipped, kindName } from '../../../../src/conversation/model/vocabulary.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { documentOf, read, step, stream, talk } from '../../../support/small-documents.js';

const at = (row, block?) => ({ seq: 1, row, block });
const starts = { type: 'starts', quality: 'exact_unique' };
const conversation = await read(
  documentOf({
    streams: [stream('main'), stream('sub')],
    talks: [
      talk('t', [
        step('agent.call', 'tool', 1, {
          ref: at(1, 0),
          refs: [at(1, 0), at(1), at(2, 0)],
          edges: [{ ...starts, dir: 'out', other: 'stream/sub' }],
        }),
        step('llm.call', 'call', 3, { refs: [at(3), at(4)] }),
        step('thinking', 'think', 5),
        { id: 'derived', kind: 'history.change', at: 0 },
      ]),
    ],
    relations: [
      { ...starts, from: 'tool', to: 'stream/sub', evidence: [at(2, 0)] },
      { type: 'result_of', quality: 'strong_inference', from: 'think', to: 'tool' },
    ],
    tool_executions: [{ step: 'tool', ref: at(8, 0) }],
    workspace_changes: [
      { step: 'tool', ref: at(2, 1) },
      { step: '', id: 'tool', ref: at(9) },
    ],
  }),
);
const listed = (id) =>
  evidenceOf(conversation, conversation.indexOf(id)).map(
    (entry) => `${evidenceLabel(ENGLISH, entry)} ${positionText(entry.position)}`,
  );

test('a call lists its request, results, changes and executions', () => {
  assert.deepEqual(listed('tool'), [
    'Request 1:1:0',
    'Result 1:1',
    'Result 1:2:0',
    'Change record 1:2:1',
    'Execution record 1:8:0',
  ]);
});

test('other steps list a record, parts or nothing', () => {
  assert.deepEqual(['think', 'call', 'derived'].map(listed), [['Record 1:5'], ['Part 1 1:3', 'Part 2 1:4'], []]);
});

test('relations lead to streams and steps, once each', () => {
  assert.deepEqual(
    relationsOf(conversation, 0).map(({ type, dir, step, stream, exact, evidence }) => [
      type,
      dir,
      step,
      stream,
      exact,
      evidence.length,
    ]),
    [
      ['starts', 'out', -1, 1, true, 1],
      ['result_of', 'in', 2, -1, false, 0],
    ],
  );
});

test('clipping goes by UTF-8 bytes', () => {
  const full = '配'.repeat(666);
  assert.deepEqual(
    [isClipped(full, 5000), isClipped(full), isClipped(full, 1998), isClipped('short', 5000)],
    [true, true, false, false],
  );
});

test('an unknown kind is named as written', () => {
  assert.deepEqual([kindName(ENGLISH, 'llm.call'), kindName(ENGLISH, '__proto__')], ['Model call', '__proto__']);
});
