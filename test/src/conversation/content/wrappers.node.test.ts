import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inputLine } from '../../../../src/conversation/content/step-summary.js';
import { asTerminalLeft } from '../../../../src/conversation/content/terminal.js';
import { toolLabel } from '../../../../src/conversation/content/tools.js';
import { inWords, unwrapResult, unwrapText } from '../../../../src/conversation/content/wrappers.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { checkProperty } from '../../../support/property.js';

const json = JSON.stringify;
const PNG = `iVBORw0KGgo${'A'.repeat(80)}`;
const command = '<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>v2';
const overloaded = { status: 529, error: { type: 'error', error: { message: 'Overloaded' } } };

for (const [kind, stored, expected = stored] of [
  ['message.external', `${command} now</command-args>`, '/ship v2 now'],
  ['message.external', `${command}</comm`, '/ship v2'],
  ['message.external', '<command-name>/clear</command-name>\n  <command-args></command-args>', '/clear'],
  ['runtime.notification', '<task-notification>\n<status>done</status>\n<result>A <b>', 'status: done\nresult: A <b>'],
  ['message.external', '<bash-input>ls</bash-input>', '! ls'],
  ['message.external', json({ type: 'queued_command', prompt: 'Stop.\n"Now"' }), 'Stop.\n"Now"'],
  ['message.external', '{"type":"queued_command","prompt":"Stop and', 'Stop and…'],
  ['message.external', `"${PNG}`, '[Picture]'],
  ['message.external', '<command-name>/a</command-name> is a tag that I saw'],
  ['message.external', '{"type":"invoice","prompt":"x"}'],
  ['message.external', '"quoted words"'],
  ['message.assistant', '<command-name>/a</command-name>'],
  ['error.api', json({ error: overloaded, retryAttempt: 2, maxRetries: 10 }), '529 Overloaded (Retry 2 of 10)'],
  ['error.api', json({ error: { cause: { code: 'ECONNRESET' } } }), 'ECONNRESET'],
  ['error.api', json({ error: {} })],
  ['control.command', json({ type: 'system', content: '<local-command-stdout>Set</local-command-stdout>' }), 'Set'],
]) {
  test(`${kind} ${json(stored.slice(0, 70))} reads as words`, () =>
    assert.equal(inWords(ENGLISH, unwrapText(kind, stored)), expected));
}

test('a result is unwrapped only if nothing is lost', () => {
  const text = { type: 'text', text: 'one' };
  assert.deepEqual(unwrapResult(json([text, { type: 'image', source: { data: PNG } }])), { text: 'one', picture: PNG });
  assert.equal(unwrapResult(`{"type":"image","file":{"base64":"${PNG}`).picture, `${PNG}…`);
  assert.equal(unwrapResult('<tool_use_error>No such file</tool_use_error>').text, 'No such file');
  for (const kept of [json([text, { type: 'resource' }]), json([{ ...text, id: 4 }])]) {
    assert.deepEqual(unwrapResult(kept), { text: kept });
  }
});

test('an MCP name is split only where it can be in one way', () => {
  assert.equal(toolLabel('mcp__wiki__get_page'), 'wiki/get_page');
  assert.equal(toolLabel('mcp__my_wiki__page', 'My Wiki'), 'My Wiki/page');
  for (const name of ['mcp__a__b__c', 'mcp__foo___bar', 'mcp__a', 'mcp__a__', 'a__b'])
    assert.equal(toolLabel(name), name);
});

test('common tools have a line of their own', () => {
  const todos = ['completed', 'in_progress', 'pending'].map((status, index) => ({ content: `Job ${index}`, status }));
  assert.equal(inputLine(json({ todos }), 'TodoWrite'), '1 of 3 done · Job 1');
  assert.equal(inputLine(json({ todos }).slice(0, -20), 'TodoWrite'), 'Job 1');
  assert.equal(inputLine(json({ file_path: 'a.go', offset: 10, limit: 5 }), 'Read'), 'a.go:10–14');
  assert.equal(inputLine(json({ id: 7, all: true }), 'mcp__wiki__page'), 'id: 7, all: true');
  assert.equal(inputLine(json({ path: 'src', pattern: 'x+' }), 'Grep'), 'x+ · src');
  assert.equal(inputLine(json({ plan: '## Split it\n\n1. a' }), 'ExitPlanMode'), 'Split it');
});

for (const [output, expected] of [
  ['get 10%\rget 55%\rget 100%\ndone', 'get 100%\ndone'],
  ['a long line\r\x1b[Kok\r\n', 'ok\n'],
  ['abcdef\rXY', 'XYcdef'],
  ['wait |\b/\b-\b.', 'wait .'],
  ['a: 1\nb: 1\n\x1b[2A\x1b[2Ka: 2\n\x1b[2Kb: 2\n', 'a: 2\nb: 2\n'],
  ['spin\x1b[1G\x1b[0Jadded 3', 'added 3'],
  ['\x1b[31mred\x1b[0m tail\r\x1b[32mg', '\x1b[32mg\x1b[0m\x1b[31med\x1b[0m tail'],
  ['one\r\ntwo\r\n', 'one\r\ntwo\r\n'],
]) {
  test(`a terminal leaves ${json(expected)}`, () => assert.equal(asTerminalLeft(output), expected));
}

test('no text makes these throw', () => {
  const parts = fc.constantFrom(
    '\r',
    '\b',
    '\n',
    '\x1b[9A',
    '\x1b[9B',
    '\x1b[J',
    '\x1b[1K',
    '\x1b[',
    'x',
    '{',
    '[{"type"',
    command,
  );
  return checkProperty(
    fc.property(fc.array(parts), (some) => {
      const text = some.join('');
      const results = [asTerminalLeft(text), unwrapResult(text).text, unwrapText('error.api', text).text];
      assert.ok(results.every((result) => typeof result === 'string'));
    }),
  );
});
