import assert from 'node:assert/strict';
import { it } from 'node:test';
import { changedFiles, emptyMeaning } from '../../../../src/conversation/changes/changed-files.js';

const EMPTY_RECORDS = [
  { basis: 'skipped_read_only', changed_files: null },
  { changed_files: 3, coverage: 'partial' },
  { changed_files: null },
  { changed_files: 0, coverage: 'partial' },
  { changed_files: 0, coverage: 'complete' },
];

it('tells the four meanings of an empty list apart', () => {
  assert.deepEqual(EMPTY_RECORDS.map(emptyMeaning), [
    'not-observed',
    'list-not-kept',
    'unknown',
    'unknown',
    'nothing-changed',
  ]);
});

it('counts a file once per root and path, and says how many records may hide more', async () => {
  const record = (root, ...paths) => ({ root: { path: root }, changes: paths.map((path) => ({ path })) });
  const { files, incompleteRecords } = await changedFiles([
    record('/a', 'y', 'x'),
    record('/b', 'x'),
    record('/a', 'x'),
    ...EMPTY_RECORDS,
  ]);
  assert.deepEqual(
    files.map(({ root, path, observations }) => `${root}/${path} ${observations.length}`),
    ['/a/x 2', '/a/y 1', '/b/x 1'],
  );
  assert.equal(incompleteRecords, 3);
});
