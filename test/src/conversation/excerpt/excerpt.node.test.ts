import assert from 'node:assert/strict';
import { test } from 'node:test';
import { excerptOf } from '../../../../src/conversation/excerpt/excerpt.js';
import { documentOf, read, START_MS, step, stream, talk } from '../../../support/small-documents.js';

const message = (id, row, fields = {}) => step('message.assistant', id, row, fields);
const side = { stream: 'side' };
const DOCUMENT = documentOf({
  streams: [stream('main'), stream('side')],
  talks: [
    // The clock jumps back at "early".
    talk('t', [
      message('a', 1),
      message('b', 3),
      message('early', 4, { at: START_MS }),
      message('c', 5),
      message('d', 7),
    ]),
    talk('u', [message('x', 2, side), message('y', 4, side), message('z', 6, side)], side),
  ],
});

async function idsBetween(since, until, zone?) {
  const conversation = await read(DOCUMENT);
  const excerpt = excerptOf(conversation, { since, until, zone })!;
  const ids = [0, 1].flatMap((index) => excerpt.stepsOf(index)).map((index) => conversation.idOf(index));
  return excerpt.problem && ids.length === 0 ? excerpt.problem.message : ids.join(' ');
}

test('named steps are included; they cut their own stream by place and the others by time', async () => {
  assert.equal(await idsBetween('b', 'c'), 'b early c y');
  assert.equal(await idsBetween(' c ', ''), 'c d z');
  assert.equal(await idsBetween('', 'x'), 'a early x');
  assert.equal(await idsBetween('y', 'y'), 'y');
});

test('a time in until is left out, and times follow the zone', async () => {
  assert.equal(await idsBetween(String(START_MS + 3000), '2026-01-05T09:00:05Z'), 'b y');
  assert.equal(await idsBetween('2026-01-05 10:00:06', 'now', 'Europe/Berlin'), 'd z');
});

test('bounds that cannot be applied hold no step, and say why', async () => {
  assert.match(await idsBetween('a', 'typo'), /^until="typo" is neither a step/);
  assert.equal(await idsBetween('c', 'b'), 'since must not come after until.');
  assert.equal(excerptOf(await read(DOCUMENT), { since: ' ' }), undefined);
});
