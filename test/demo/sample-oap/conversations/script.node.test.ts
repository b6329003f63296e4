import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  bash,
  generateConversation,
  Script,
  storedFromDocument,
  Workspace,
} from '../../../../demo/sample-oap/conversations/index.js';
import { checkStructure, documentOf, factsOf, open } from './protocol.js';

test('a script gives the usage and ids it was told', () => {
  const script = new Script();
  script.main
    .talk('Build it')
    .call({
      id: 'call/a',
      tools: [bash('make', 'Build', 'no', { id: 'tool/b', failed: true })],
      usage: { in: 3, out: 7 },
    })
    .call({ say: 'It fails.', usage: null });
  const stored = script.build();
  const { step } = open(stored);
  assert.deepEqual(step('call/a').usage, { in: 3, out: 7 });
  assert.equal(step('tool/b').parent, 'call/a');
  assert.deepEqual([stored.facts.steps, stored.facts.failedTools, stored.facts.callsWithoutUsage], [5, 1, 1]);
  assert.equal(stored.file('another session', 1), undefined);
});

test('previews are cut at 2,000 bytes, between characters', () => {
  const script = new Script();
  script.main.talk(`a${'😀'.repeat(600)}`).say('é'.repeat(1001));
  const [talk] = open(script.build()).view.talks;
  assert.equal(talk.label, `a${'😀'.repeat(499)}`);
  assert.equal(talk.reply, 'é'.repeat(1000));
});

test('a chain of copies starts again after 32', () => {
  const script = new Script();
  script.main.talk('Count').captures = true;
  for (let n = 0; n < 35; n++) script.main.use(bash(`echo ${n}`, 'Count', '数😀'.repeat(n * 20)));
  const requests = [...open(script.build()).bodies.values()].filter(({ manifest }) => manifest.role === 'request');
  assert.deepEqual(
    requests.slice(-3).map(({ manifest }) => manifest.depth),
    [32, 0, 1],
  );
});

test('an edit that both producers saw counts its lines once', () => {
  const script = new Script();
  const edit = new Workspace({ 'a.txt': 'one\ntwo\n' }).edit('a.txt', 'two', '2\n3');
  script.main.talk('Edit').use({ ...edit, scan: { changes: edit.patch! } });
  const stored = script.build();
  assert.deepEqual([stored.row.changes, stored.row.linesAdded, stored.row.linesRemoved], [2, 2, 1]);
  assert.deepEqual(open(stored).view.workspace_changes[0].changes[0].hunks, [
    { old_start: 1, old_lines: 2, new_start: 1, new_lines: 3, lines: [' one', '-two', '+2', '+3'] },
  ]);
});

test('a saved document is served as it was, with the files that were saved beside it', () => {
  const scripted = generateConversation('small', 5, { files: true });
  const { conversation, files } = open(scripted).view;
  const first = scripted.file(conversation, 1)!;
  const sender = { service: 'agent', instance: 'machine' };
  const beside = new Map([[files[0].file.split('/').at(-1), first.bytes]]);
  const saved = storedFromDocument(scripted.view(), { ...sender, files: beside });
  assert.deepEqual(saved.row, scripted.row);
  assert.deepEqual(saved.file(conversation, 1), first);
  assert.equal(saved.file(conversation, 2), undefined);
  assert.equal(saved.file('another session', 1), undefined);
  assert.throws(() => storedFromDocument(Buffer.from('{}'), sender), /not an asz.view document/);
});

function generate(preset) {
  const stored = generateConversation(preset, 7);
  const view = documentOf(stored);
  checkStructure(view);
  assert.deepEqual(stored.facts, factsOf(view));
  return view;
}

test('`one-talk` is one talk, and `swarm` has 500 subagents at one moment', () => {
  const { summary } = generate('one-talk');
  assert.ok(summary.talks === 1 && summary.steps > 15_000);
  const children = generate('swarm').talks.filter(({ child }) => child);
  assert.equal(children.length, 500);
  assert.ok(Math.max(...children.map(({ from }) => from)) < Math.min(...children.map(({ to }) => to)));
  assert.throws(() => generate('enormous'), /Use one of small, large/);
});
