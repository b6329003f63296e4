import assert from 'node:assert/strict';
import { test } from 'node:test';
import { streamName } from '../../../../src/conversation/model/vocabulary.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { stream } from '../../../support/small-documents.js';

test('names a stream by its label, or else by its role and a short id', () => {
  const nameOf = (name, fields?) => streamName(ENGLISH, stream(name, fields));
  assert.equal(nameOf('main'), 'Main agent');
  assert.equal(nameOf('a0a10ef0666c4dc7e', { label: 'checker' }), 'checker');
  assert.equal(nameOf('a0a10ef0666c4dc7e'), 'Subagent a0a10ef');
  assert.equal(nameOf('a0a10ef0666c4dc7e', { role: 'auxiliary' }), 'Model call a0a10ef');
  assert.equal(nameOf('a0a10ef0666c4dc7e', { role: 'judge' }), 'Stream a0a10ef');
  assert.equal(nameOf('research-assistant-2'), 'Subagent research-assistant-2');
});
