import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readFlags, UsageError } from '../../../src/gateway/cli/flags.js';
import { GATEWAY_FLAGS, readOapSettings } from '../../../src/gateway/cli/settings.js';

const read = (args, env = {}) =>
  readOapSettings(readFlags(GATEWAY_FLAGS, ['--oap', 'http://127.0.0.1:1', ...args], env));
const usage = (pattern) => (error) =>
  error instanceof UsageError && pattern.test(error.message) && !/secret|'-s'/.test(error.message);

it('refuses a variable that is empty or in the plural, which would lift its limit', () => {
  for (const name of ['SERVICE', 'ALLOW_HOST', 'ALLOW_ORIGIN', 'ALLOW_FRAME', 'HOST', 'OAP_HEADER']) {
    for (const value of ['', ' \r\n']) {
      assert.throws(() => read([], { [`OAP_WIDGETS_${name}`]: value }), usage(RegExp(`OAP_WIDGETS_${name} is empty`)));
    }
  }
  assert.throws(() => read([], { OAP_WIDGETS_SERVICES: 'A' }), usage(/Use OAP_WIDGETS_SERVICE,/));
  assert.deepEqual(read(['--service', ' A '], { OAP_WIDGETS_SERVICE: '' }).services, ['A']);
  assert.deepEqual(read([], { OAP_WIDGETS_SERVICE: 'A\r\n\r\n B C\r\n' }).services, ['A', 'B C']);
  assert.equal(read([], { OAP_WIDGETS_ALLOW_CONVERSATIONS: '' }).allowConversations, false);
});

it('never repeats the loose part of an unquoted value', () => {
  for (const [line, message] of [
    ['--oap-header X-Api-Key: secret', /--oap-header .*quotes/],
    ['--oap-header=Authorization: Bearer secret', /--oap-header .*quotes/],
    ['--oap-header X-Api-Key: --secret', /--oap-header .*quotes/],
    ['--oap-header X-Api-Key: -secret', /--oap-header .*quotes/],
    ['--oap-header X-Api-Key: -- secret', /--oap-header .*quotes/],
    ['--oap-header X-Api-Key:', /no value/],
    ['--oap-headr X-Api-Key: secret', /--oap-headr/],
    ['--service Claude Code', /--service .*quotes/],
    ['--allow-conversations false', /--allow-conversations takes no value/],
  ]) {
    assert.throws(() => read(line.split(' ')), usage(message), line);
  }
});
