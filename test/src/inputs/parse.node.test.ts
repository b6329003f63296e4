import assert from 'node:assert/strict';
import { it } from 'node:test';
import { parseEndpoint, parseKeyword, parseName, parseRefreshMs, parseTimeZone } from '../../../src/inputs/parse.js';

it('reads endpoints as people write them', () => {
  for (const typed of [
    'http://host/oap',
    ' http://host/oap/ ',
    'HTTP://Host:80/oap/graphql',
    'http://host/oap/graphql/',
  ]) {
    assert.equal(parseEndpoint(typed), 'http://host/oap');
  }
});

it('refuses an endpoint that it would misread, without repeating secrets', () => {
  for (const typed of [
    'oap:12800',
    '10.0.0.5:12800',
    'javascript:alert(1)',
    '${url}',
    'http://me:secret@host',
    'http://host/?key=secret',
  ]) {
    assert.throws(
      () => parseEndpoint(typed),
      ({ message }) => message.startsWith('endpoint=') && !message.includes('secret'),
    );
  }
});

it('reads refresh times, and refuses those without a unit', () => {
  assert.deepEqual(['30s', ' 5 M ', '1.5h', '2 minutes', 'off', '0', ''].map(parseRefreshMs), [
    30_000,
    300_000,
    5_400_000,
    120_000,
    undefined,
    undefined,
    undefined,
  ]);
  for (const typed of ['30', '500ms', '0.1s', '99d', 'soon'])
    assert.throws(() => parseRefreshMs(typed), /refresh=.*30s/);
});

it('reads zones and keywords in any case and spacing', () => {
  assert.deepEqual([' UTC', 'america/new york', 'Browser', ''].map(parseTimeZone), [
    'UTC',
    'America/New_York',
    undefined,
    undefined,
  ]);
  assert.throws(() => parseTimeZone('Mars/Base'), /time-zone=.*IANA/);
  const keywords = ['cost', 'lines-of-code'];
  assert.deepEqual(
    [' Lines of Code', null].map((typed) => parseKeyword('metric', typed, keywords)),
    ['lines-of-code', 'cost'],
  );
  assert.throws(() => parseKeyword('metric', 'price', keywords), /metric="price".*cost, lines-of-code/);
});

it('keeps names exact, and reports a leftover template variable', () => {
  assert.equal(parseName('service', ' $5 & {more} '), ' $5 & {more} ');
  assert.throws(() => parseName('service', '${agent:text}'), /service=.*template variable/);
});
