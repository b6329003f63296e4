import assert from 'node:assert/strict';
import { test } from 'node:test';
import { namedFiles } from '../../../../src/conversation/changes/named-files.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';

test('lists the files of edits that neither failed nor were recorded', async () => {
  const long = 'x'.repeat(3000);
  const calls = [
    ['first', 'Edit', { file_path: '/r/b.ts', old_string: long }],
    ['second', 'MultiEdit', { file_path: '/r/b.ts', edits: [] }],
    ['write', 'Write', { file_path: '/r/a.ts', content: '' }],
    ['notebook', 'NotebookEdit', { notebook_path: '/r/c.ipynb' }],
    ['read', 'Read', { file_path: '/r/read.ts' }],
    ['failed', 'Edit', { file_path: '/r/failed.ts' }, { failed: true }],
    ['recorded', 'Edit', { file_path: '/r/recorded.ts' }],
    ['list-lost', 'Edit', { file_path: '/r/d.ts' }],
    ['path-last', 'Write', { content: long, file_path: '/r/late.ts' }],
    ['path-cut', 'Write', { content: long.slice(0, 1968), file_path: '/r/half-a-name.ts' }],
  ].map(([id, name, input, fields], row) =>
    step('tool', id, row, { name, text: JSON.stringify(input).slice(0, 2000), ...fields }),
  );
  const workspace_changes = [
    { step: 'recorded', changed_files: 1, changes: [{ path: 'recorded.ts' }] },
    { step: 'list-lost', changed_files: 1, changes: null },
  ];
  const conversation = await read(documentOf({ talks: [talk('t', calls)], workspace_changes }));
  const { files, stepsWithoutPath } = await namedFiles(conversation);
  const ids = (steps) => steps.map((index) => conversation.idOf(index));
  assert.deepEqual(
    files.map(({ path, steps }) => [path, ...ids(steps)]),
    [
      ['/r/a.ts', 'write'],
      ['/r/b.ts', 'first', 'second'],
      ['/r/c.ipynb', 'notebook'],
      ['/r/d.ts', 'list-lost'],
    ],
  );
  assert.deepEqual(ids(stepsWithoutPath), ['path-last', 'path-cut']);
});
