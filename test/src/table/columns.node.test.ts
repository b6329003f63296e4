import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitColumns, sortRows } from '../../../src/table/columns.js';
import { safeFileName } from '../../../components/shared/ui/download.js';
import { ENGLISH } from '../../../src/text/locale.js';

const column = (key, widthEm, more = {}) => ({ key, label: key, widthEm, value: (row) => row, ...more });
const widths = (columns) => columns.map(({ key, widthEm }) => `${key} ${widthEm.toFixed(1)}`);

test('sorts what was not reported last in both directions, and numbers in names by value', () => {
  assert.deepEqual(sortRows([2, null, 0, 10], column('a', 5), true, ENGLISH), [10, 2, 0, null]);
  assert.deepEqual(sortRows([2, null, 0, 10], column('a', 5), false, ENGLISH), [0, 2, 10, null]);
  assert.deepEqual(sortRows(['r10', 'R3', 'r2'], column('a', 5), false, ENGLISH), ['r2', 'R3', 'r10']);
});

test('drops optional columns first, then ends the view between two columns', () => {
  const columns = [column('a', 10), column('b', 8, { optional: true }), column('c', 5), column('d', 5)];
  assert.deepEqual(widths(fitColumns(columns, 28)), ['a 10.0', 'b 8.0', 'c 5.0', 'd 5.0']);
  assert.deepEqual(widths(fitColumns(columns, 27)), ['a 10.0', 'c 5.0', 'd 5.0']);
  assert.deepEqual(widths(fitColumns(columns, 19)), ['a 9.0', 'c 5.0', 'd 5.0']);
  assert.deepEqual(widths(fitColumns(columns, 16)), ['a 9.8', 'c 5.0', 'd 5.0']);
});

test('makes a file name that holds no path or second type', () => {
  assert.equal(safeFileName('../Tokens: 代理/a.exe\u202e', 'csv'), 'Tokens-代理-a-exe.csv');
  assert.equal(safeFileName('///', 'csv'), 'download.csv');
  assert.ok(Buffer.byteLength(safeFileName('𠮷'.repeat(300), 'csv')) <= 255);
});
