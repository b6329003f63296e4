// The quick ways through large inputs must mask exactly what the plain way does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { TimeSlice } from '../../../../src/async/scheduler.js';
import { hintsIn } from '../../../../src/text/masking/byte-hints.js';
import { HINT_STARTS, nextHint } from '../../../../src/text/masking/hints.js';
import { maskJson, maskText, PIECE_LENGTH } from '../../../../src/text/masking/in-slices.js';
import { JsonStreamMasker } from '../../../../src/text/masking/json-stream.js';
import { Masker } from '../../../../src/text/masking/masker.js';
import { checkProperty } from '../../../support/property.js';
import {
  ALL_SECRETS,
  FIRST_KEY_LINE,
  keyOf,
  leaksIn,
  PASSWORD,
  PRIVATE_KEY,
  random,
} from '../../../support/secrets.js';

const masker = new Masker();
const signs = ['', ' ', '  ', '=', ': ', '\n', '"', "', '", '-', '--', '.', ';', '@', 'é', '語', '\x1b[0m', 'value: '];
const words = fc.constantFrom(...HINT_STARTS, 'PASSWORD', 'db_password', 'API_KEY', PASSWORD, random(40), 'word');
const hintedText = fc.array(fc.tuple(words, fc.constantFrom(...signs), fc.constantFrom(...signs)), { maxLength: 6 });
const textOf = (parts: string[][]) => parts.flat().join('');

test('bytes have the hints that their text has, wherever they lie', () =>
  checkProperty(
    fc.property(hintedText, (parts) => {
      const text = textOf(parts);
      const expected = new Set();
      for (let at = 0; at < text.length; at++)
        if (nextHint(text, at) === at) expected.add(Buffer.byteLength(text.slice(0, at)));
      assert.deepEqual(new Set(hintsIn(Buffer.from(text))), expected);
    }),
    1500,
  ));

test('a document masked around its hints equals one masked whole', () =>
  checkProperty(
    fc.asyncProperty(
      fc.array(hintedText, { maxLength: 5 }),
      fc.integer({ min: 1, max: 300 }),
      async (texts, pieceBytes) => {
        const steps = texts.map((parts) => ({ text: textOf(parts), attrs: { [parts[0]?.[0] ?? 'a']: PASSWORD } }));
        const json = JSON.stringify({ steps, lines: PRIVATE_KEY.split('\n') });
        const [bytes, stream, pieces] = [Buffer.from(json), new JsonStreamMasker(masker), []];
        for (let at = 0; at < bytes.length; at += pieceBytes)
          pieces.push(await stream.push(bytes.subarray(at, at + pieceBytes)));
        assert.equal(String(Buffer.concat([...pieces, await stream.end()])), masker.json(json));
      },
    ),
    200,
  ));

test('a secret across the border of two pieces is masked as in one go', async () => {
  const longKey = [FIRST_KEY_LINE, ...Array.from({ length: 700 }, () => random(64))].join('\n');
  const cookies = `Cookie: ${Array.from({ length: 900 }, (_, n) => `c${n}=${random(40)}`).join('; ')}`;
  const filler = (length: number) => 'a line of plain words\n'.repeat(length).slice(-length);
  for (const secrets of [ALL_SECRETS, keyOf('github'), `password="${PASSWORD}"`, longKey, cookies]) {
    for (const before of [1, 4, 10, secrets.length >> 1, secrets.length - 1, secrets.length]) {
      const text = `${filler(PIECE_LENGTH - before)}${secrets}\n.${filler(PIECE_LENGTH)}`;
      const masked = await maskText(text, masker, new TimeSlice());
      assert.ok(masked !== text && masked === masker.text(text), `${secrets.slice(0, 20)}, ${before} before`);
    }
  }
  for (const before of [2, 3, 4, 700]) {
    const lines = [...filler(PIECE_LENGTH).split('\n'), ...ALL_SECRETS.split('\n')];
    const json = JSON.stringify({
      a: `${filler(PIECE_LENGTH)
        .replaceAll('\n', ' ')
        .slice(6 + before)}${keyOf('npm')}`,
      lines,
    });
    const masked = await maskJson(json, masker, new TimeSlice());
    assert.ok(masked === masker.json(json));
    assert.deepEqual(leaksIn(masked), []);
  }
});
