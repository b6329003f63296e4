import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stepTitle } from '../../../../components/conversation-insights/names.js';
import { stepSummary } from '../../../../src/conversation/content/step-summary.js';
import { describe } from '../../../../src/conversation/timeline/describe.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';

for (const [input, expected] of [
  ['{"description":"Clean up","command":"rm -rf build"}', 'rm -rf build'],
  [String.raw`{"command":"make \u0026\u0026 make test \u003e log"}`, 'make && make test > log'],
  [String.raw`{"args":["a \u0026\u0026 b"]}`, '{"args":["a && b"]}'],
  [String.raw`{"command":"printf 'a\\n'"}`, String.raw`printf 'a\n'`],
  [String.raw`{"description":"List","command":"ls\n  -la`, 'ls -la…'],
  ['{"count":3,"topic":"cats"}', 'cats'],
  ['{}', ''],
  ['\x1b[1mplain\x1b[0m', 'plain'],
]) {
  test(`the input ${JSON.stringify(input)} reads the same in every view`, async () => {
    const call = step('tool', 'a', 1, { name: 'Bash', text: input });
    const conversation = await read(documentOf({ talks: [talk('t', [call])] }));
    const layout = { conversation, mainStream: 0, misses: new Map(), isFailure: () => false };
    assert.equal(stepSummary(conversation, 0), expected);
    assert.equal(describe({ layout }, { step: 0 }, ENGLISH).gist, expected);
    assert.equal(stepTitle(ENGLISH, conversation, 0), expected ? `Bash · ${expected}` : 'Bash');
  });
}
