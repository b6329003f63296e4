import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { diffRows } from '../../../../src/conversation/content/diff.js';
import { readToolInput } from '../../../../src/conversation/content/tool-input.js';

const edit = JSON.stringify({ file_path: 'a.go', old_string: 'one\ntwo\nthree', new_string: 'one\n2\nthree' });

describe('readToolInput', () => {
  it('gives fields in order, with nested values as JSON', () => {
    assert.deepEqual(readToolInput('Bash', '{"command":"ls\\n","env":{"a":1},"quiet":false}').fields, [
      { name: 'command', text: 'ls\n', language: 'shell' },
      { name: 'env', text: '{\n  "a": 1\n}' },
      { name: 'quiet', text: 'false' },
    ]);
  });

  it('shows an edit as a diff', () => {
    const { fields, hunks } = readToolInput('Edit', edit);
    assert.deepEqual(fields, [{ name: 'file_path', text: 'a.go' }]);
    assert.deepEqual(hunks, [{ lines: [' one', '-two', '+2', ' three'] }]);
  });

  it('does not compare against a cut text', () => {
    assert.deepEqual(readToolInput('Edit', edit.slice(0, -5)).hunks[0].lines, [
      '-one',
      '-two',
      '-three',
      '+one',
      '+2',
      '+th…',
    ]);
  });

  it('shows a written file as added lines, and each of several edits', () => {
    assert.deepEqual(readToolInput('Write', '{"content":"a\\nb\\n"}').hunks, [{ newStart: 1, lines: ['+a', '+b'] }]);
    assert.equal(readToolInput('MultiEdit', `{"edits":[${edit},${edit}]}`).hunks.length, 2);
  });

  it('keeps as fields what a diff would hide', () => {
    assert.equal(readToolInput('Edit', '{"old_string":5,"new_string":"x"}').fields.length, 2);
    assert.equal(readToolInput('Post', '{"content":"x"}').hunks.length, 0);
  });
});

it('numbers the rows of a hunk', () => {
  const rows = diffRows({ oldStart: 7, newStart: 9, lines: [' a', '-b', '\\ No newline', '+c', '+d', ''] });
  assert.deepEqual(
    rows.map(({ kind, oldLine, newLine }) => `${kind} ${oldLine ?? '-'} ${newLine ?? '-'}`),
    ['context 7 9', 'removed 8 -', 'note - -', 'added - 10', 'added - 11', 'context 9 12'],
  );
});
