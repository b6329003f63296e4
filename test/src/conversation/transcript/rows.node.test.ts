import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bookmarkOf, findBookmark } from '../../../../src/conversation/transcript/bookmark.js';
import { Folding } from '../../../../src/conversation/transcript/folding.js';
import { directoryRows, filteredRows, RowType, streamRows } from '../../../../src/conversation/transcript/rows.js';
import { chatDocument, longDocument } from '../../../support/chat-document.js';
import { read, step } from '../../../support/small-documents.js';

const TYPE_NAMES = Object.keys(RowType);
const spell = (conversation, rows) =>
  rows.map((row) => bookmarkOf(conversation, row)).map(({ type, name }) => `${TYPE_NAMES[type]} ${name}`);
const rowsOf = (conversation, folding = new Folding(), stream = 0) =>
  streamRows(conversation, stream, folding.openFolds(conversation, stream));

test('work is folded between inputs, resets and the reply, each where it happened', async () => {
  const conversation = await read(chatDocument());
  assert.deepEqual(spell(conversation, rowsOf(conversation)), [
    ...['talk input', 'message input', 'fold injected', 'message aside', 'fold edit', 'message reset', 'message reply'],
    ...['talk input-2', 'message input-2', 'fold ask', 'message made-up'],
  ]);
});

test('a subagent starts with its opening, and says its answer once', async () => {
  const conversation = await read(chatDocument());
  const rows = (stream) => spell(conversation, rowsOf(conversation, undefined, stream));
  assert.deepEqual(rows(1), ['opening helper', 'talk helper-call', 'fold helper-call', 'message helper-output']);
  assert.deepEqual(rows(3), ['opening stray', 'message stray-output']);
});

test('with every fold open, every step has exactly one row', async () => {
  const conversation = await read(chatDocument());
  const folding = new Folding();
  for (let index = 0; index < conversation.stepCount; index++) folding.unfold(conversation, index);
  const shown = conversation.streams
    .flatMap((_, stream) => spell(conversation, rowsOf(conversation, folding, stream)))
    .filter((row) => /^(step|message) /.test(row));
  assert.equal(shown.length, 21);
  assert.equal(new Set(shown.map((row) => row.split(' ')[1])).size, 21);
});

test('a fold that was opened for a step closes from its head', async () => {
  const conversation = await read(chatDocument());
  const folding = new Folding();
  folding.unfold(conversation, conversation.indexOf('broken'));
  const opened = ['fold injected', 'step injected', 'step call', 'step remark', 'step broken', 'message aside'];
  assert.deepEqual(spell(conversation, rowsOf(conversation, folding)).slice(2, 8), opened);
  folding.toggleFold(conversation, conversation.indexOf('injected'));
  assert.deepEqual(rowsOf(conversation, folding), rowsOf(conversation));
});

test('folds and bookmarks carry over to a document with other indexes and a split fold', async () => {
  const before = await read(longDocument({ from: 1, talks: 1, tools: 4 }));
  const after = await read(longDocument({ talks: 2, tools: 4, loose: [step('epoch.boundary', 'reset', 9)] }));
  const folding = new Folding();
  folding.unfold(before, before.indexOf('tool-1-3'));
  const rows = rowsOf(after, folding);
  const names = spell(after, rows);
  assert.deepEqual(names.slice(6, 11), [
    'fold tool-1-0',
    'message reset',
    'fold tool-1-2',
    'step tool-1-2',
    'step tool-1-3',
  ]);
  const found = (index) => names[findBookmark(after, rows, bookmarkOf(before, rowsOf(before, folding)[index]))];
  assert.deepEqual([found(4), found(6)], ['fold tool-1-0', 'step tool-1-3']);
});

test('a filter lists steps of all streams, and the directory every other stream', async () => {
  const conversation = await read(chatDocument());
  const kept = ['broken', 'made-up', 'helper-tool'];
  const rows = filteredRows(conversation, (index) => kept.includes(conversation.idOf(index)));
  assert.deepEqual(spell(conversation, rows), [
    ...['talk broken', 'step broken', 'talk made-up', 'message made-up', 'talk helper-tool', 'step helper-tool'],
  ]);
  assert.deepEqual(spell(conversation, directoryRows(conversation, -1)), [
    'stream helper',
    'stream twin',
    'stream stray',
  ]);
  assert.deepEqual(spell(conversation, directoryRows(conversation, conversation.indexOf('maybe-2'))), ['stream twin']);
});
