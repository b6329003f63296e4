import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toCsv } from '../../../src/text/csv.js';

test('writes a byte-order mark, quoted text, plain numbers and empty cells for null', async () => {
  const csv = await toCsv([
    ['name', 'tokens', 'share'],
    ['搜索, "a"\nb', -12.5, null],
    ['x;=1', 0, 0.0003],
  ]);
  assert.equal(csv, '\uFEFF"name","tokens","share"\r\n"搜索, ""a""\nb",-12.5,\r\n"x;=1",0,0.0003\r\n');
});

test('keeps what a spreadsheet would run as text', async () => {
  for (const text of ['=1+1', '+1', '-2+3', '@SUM(A1)', '\t=1', '\r=1', '  =1', '=1\n+2', '＝1']) {
    assert.equal(await toCsv([[text]]), `\uFEFF"'${text}"\r\n`);
  }
  assert.equal(await toCsv([['user@host']]), '\uFEFF"user@host"\r\n');
});

test('writes a long file whole, and lets timers run meanwhile', async () => {
  const numbers = [...Array(50_000).keys()];
  let [written, writtenAtTimer] = [0, undefined];
  function* rows() {
    setTimeout(() => (writtenAtTimer = written));
    for (const number of numbers) yield (written++, [`row ${number}`, number]);
  }
  assert.equal(await toCsv(rows()), `\uFEFF${numbers.map((number) => `"row ${number}",${number}\r\n`).join('')}`);
  assert.ok(writtenAtTimer < numbers.length);
});
