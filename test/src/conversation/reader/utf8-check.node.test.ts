import fc from 'fast-check';
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { test } from 'node:test';
import { checkProperty } from '../../../support/property.js';
import { documentOf, read } from '../../../support/small-documents.js';

const whole = ['a', 'plain text', '\\n', '","', 'é', '語', '😀'].map((text) => Buffer.from(text));
const stray = [0x80, 0xa9, 0xc3, 0xe8, 0xf0, 0xff].map((byte) => Buffer.of(byte));
const piece = fc.oneof({ arbitrary: fc.constantFrom(...whole), weight: 4 }, fc.constantFrom(...stray));
const [before, after] = JSON.stringify(documentOf({ extra: ['HERE'] })).split('HERE');

test('a document opens only if it is UTF-8, wherever the network cuts it', () =>
  checkProperty(
    fc.asyncProperty(fc.array(piece), fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), (pieces, sizes) => {
      const bytes = Buffer.concat([Buffer.from(before), ...pieces, Buffer.from(after)]);
      const reading = read(bytes, sizes);
      return isUtf8(bytes) ? assert.doesNotReject(reading) : assert.rejects(reading, { code: 'not-utf-8' });
    }),
    300,
  ));
