import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stepTitle } from '../../../../components/conversation-insights/names.js';
import { plainLine } from '../../../../src/conversation/content/plain-line.js';
import { stepSummary } from '../../../../src/conversation/content/step-summary.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';

test('drops colours, cursor moves, titles and a code that was cut', () => {
  assert.equal(plainLine('\x1b]0;make\x07\x1b[2K\x1b[1;32m✓\x1b[0m built\n  [1m] \x1b[3'), '✓ built [1m]');
});

test('labels in the timeline and the insights have no terminal codes', async () => {
  const command = step('control.command', 'a', 1, { text: 'Set model to \x1b[1mopus\x1b[22m' });
  const conversation = await read(documentOf({ talks: [talk('t', [command])] }));
  assert.equal(stepSummary(conversation, 0), 'Set model to opus');
  assert.equal(stepTitle(ENGLISH, conversation, 0), 'Local command · Set model to opus');
});
