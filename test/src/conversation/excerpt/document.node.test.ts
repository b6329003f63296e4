import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { CONVERSATIONS, sampleConversations } from '../../../../demo/sample-oap/conversations/index.js';
import { conversationFile } from '../../../../src/conversation/excerpt/document.js';
import { excerptOf } from '../../../../src/conversation/excerpt/excerpt.js';
import { conversationMarkdown } from '../../../../src/conversation/excerpt/markdown.js';
import { verificationOf } from '../../../../src/conversation/model/verification.js';
import { ENGLISH } from '../../../../src/text/locale.js';
import { MASK } from '../../../../src/text/masking/mask.js';
import { documentOf as parseStored, nodesOf, stepsOf } from '../../../demo/sample-oap/conversations/protocol.js';
import { checkProperty } from '../../../support/property.js';
import { read, START_MS } from '../../../support/small-documents.js';

const samples = sampleConversations({ nowMs: START_MS, seed: 1 } as any);
const tag = (id: string) => `«${id}»`;
/** The showcase's made-up secrets. */
const masked = (text?: string) => text?.replace(/(sk_test_|ghp_|shop:)[\da-f]{14,}/g, `$1${MASK}`);

/** Puts a step's tag into everything that a sender makes from that step. */
function tagged(view) {
  const steps = stepsOf(view);
  for (const step of steps) {
    for (const field of ['text', 'result']) if (step[field]) step[field] = tag(step.id) + step[field].slice(0, 200);
    step.field_of_a_later_version = tag(steps[0].id);
  }
  for (const talk of view.talks) {
    const own = stepsOf({ talks: [talk], loose: [] }).filter(({ text }) => text);
    [talk.label, talk.reply] = [own[0]?.text, own.at(-1)?.text];
  }
  for (const stream of view.streams) if (stream.opened_by[0]) stream.label = tag(stream.opened_by[0].step);
  for (const record of [...view.workspace_changes, ...view.tool_executions]) record.tool_name = tag(record.step);
  for (const record of view.workspace_changes) record.overlaps = [{ tool: tag(steps[0].id) }];
  view.unresolved.push({ id: 'u', kind: 'tool_result', ref: tag(steps[0].id), reason: '', state: 'open' });
  view.summary.title = steps.find(({ kind }) => kind === 'message.external').text;
  return view;
}

const cut = async (conversation, since, until) =>
  (await conversationFile(conversation, excerptOf(conversation, { since, until }))).text();

for (const name of ['showcase', 'langChain', 'kiro']) {
  test(`any excerpt of ${name} holds its steps whole, and nothing of the others`, async () => {
    const stored = samples.filter(({ service }) => name !== 'showcase' && service !== samples[0].service);
    const view = tagged(parseStored(name === 'showcase' ? samples[0] : stored[name === 'kiro' ? 1 : 0]));
    const conversation = await read(view);
    const steps = stepsOf(view);
    const times = [...new Set(steps.map(({ at }) => at))].sort((a, b) => a - b);
    const index = fc.nat(times.length - 1);
    await checkProperty(
      fc.asyncProperty(index, index, async (first, second) => {
        const [fromMs, toMs] = [times[Math.min(first, second)], times[Math.max(first, second)] + 1];
        const inside = steps.filter(({ at }) => at >= fromMs && at < toMs);
        const text = await cut(conversation, String(fromMs), String(toMs));
        const saved = JSON.parse(text);
        const excerpt = excerptOf(conversation, { since: String(fromMs), until: String(toMs) });
        const markdown = await conversationMarkdown(conversation, excerpt);
        for (const { id } of steps.filter((step) => !inside.includes(step))) {
          for (const trace of [tag(id), `"${id}"`]) assert.ok(!(text + markdown).includes(trace), `${trace} is left`);
        }

        const contentOf = (list) =>
          new Map(list.map((step) => [step.id, [step.kind, step.at, step.text, step.result]]));
        assert.deepEqual(
          contentOf(stepsOf(saved)),
          contentOf(inside.map((step) => ({ ...step, text: masked(step.text) }))),
        );
        const ids = new Set([...nodesOf(saved), ...saved.streams].map(({ id }) => id));
        assert.equal(ids.size, nodesOf(saved).length + saved.streams.length);
        const joins = ({ from, to }) => ids.has(from) && ids.has(to);
        assert.deepEqual(saved.relations, view.relations.filter(joins));
        assert.equal(saved.workspace_changes.length, view.workspace_changes.filter(({ step }) => ids.has(step)).length);
        assert.deepEqual(Object.keys(saved), Object.keys(view));
        assert.deepEqual([saved.summary.steps, saved.summary.talks], [inside.length, saved.talks.length]);
        for (const node of nodesOf(saved)) for (const child of node.children ?? []) assert.equal(child.parent, node.id);

        const reopened = await read(text);
        assert.equal(reopened.stepCount, inside.length);
        for (const { id } of inside) {
          assert.deepEqual(reopened.usageOf(reopened.indexOf(id)), conversation.usageOf(conversation.indexOf(id)));
        }
      }),
      12,
    );
  });
}

test('a saved excerpt has a version, is not verified, and remembers the size of the whole', async () => {
  const view = parseStored(samples[0]);
  assert.equal(view.conversation, CONVERSATIONS.showcase);
  const [first, , third] = stepsOf(view);
  const once = await read(await cut(await read(view), first.id, third.id));
  const twice = await read(await cut(once, first.id, first.id));
  for (const saved of [once, twice]) {
    assert.deepEqual(saved.summary.excerpt, { version: 1, of_steps: stepsOf(view).length });
    assert.equal(verificationOf(ENGLISH, saved).name, 'Not verified');
  }
  assert.deepEqual([once.summary.title, twice.stepCount], [view.summary.title, 1]);
});
