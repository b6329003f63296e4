import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Deferred } from '../../../../src/async/deferred.js';
import { searchSteps } from '../../../../src/conversation/search/search.js';
import { searchWarning } from '../../../../src/conversation/search/search-warning.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { documentOf, read, step, talk } from '../../../support/small-documents.js';

test('a search whose parsers cannot load says so, and the next one tries again', async ({ mock }) => {
  const replies = ['it is undone', 'it is **un**done'].map((text, row) =>
    step('message.assistant', `r${row}`, row, { text }),
  );
  const conversation = await read(documentOf({ talks: [talk('t', replies)] }));
  const find = () =>
    new Promise<any>((resolve) => {
      const matches = searchSteps(
        conversation,
        { search: 'undone' },
        { onProgress: () => matches.done && resolve(matches) },
      );
    });
  mock.method(Deferred.prototype, 'tryLoad', async () => undefined, { times: 1 });
  const failed = await find();
  assert.deepEqual(failed.hits, [0]);
  assert.match(searchWarning(ENGLISH, failed.lacksParsers), /could not be loaded/);
  const retried = await find();
  assert.deepEqual(retried.hits, [0, 1]);
  assert.equal(searchWarning(ENGLISH, retried.lacksParsers), undefined);
});
