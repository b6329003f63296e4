import assert from 'node:assert/strict';
import { it } from 'node:test';
import { splitAlikeNames } from '../../../src/text/distinct-names.js';

it('keeps the end of a name from the word in which it differs from others', () => {
  const names = ['ci-runner-eu-west-07', 'laptop', 'ci-runner-us-east-01', 'ci-runner-eu-west-01', 'lap-2'];
  assert.deepEqual(Object.fromEntries(splitAlikeNames(names)), {
    'ci-runner-eu-west-01': ['ci-runner-', 'eu-west-01'],
    'ci-runner-eu-west-07': ['ci-runner-', 'eu-west-07'],
    'ci-runner-us-east-01': ['ci-runner-', 'us-east-01'],
  });
  const pods = ['ci-runner-eu-spot-large-01', 'ci-runner-eu-spot-large-02', 'ci-runner-us', 'frontend1', 'frontend2'];
  assert.deepEqual(
    [...splitAlikeNames(pods).values()].map(([, end]) => end),
    ['01', '02', 'us'],
  );
});

it('splits inside a long word, and never inside a character', () => {
  const hash = 'a1b2c3d4e5f6a7b8c9d0';
  assert.deepEqual(splitAlikeNames([`${hash}x`, `${hash}y`]).get(`${hash}x`), ['a1b2c3d4e5', 'f6a7b8c9d0x']);
  assert.deepEqual(splitAlikeNames(['build-box 😀', 'build-box 😁']).get('build-box 😀'), ['build-box ', '😀']);
});
