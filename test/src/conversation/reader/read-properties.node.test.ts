import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Conversation } from '../../../../src/conversation/model/conversation.js';
import { evidenceOf } from '../../../../src/conversation/evidence/evidence.js';
import { cacheMisses } from '../../../../src/conversation/insights/cache-misses.js';
import { contextHistory } from '../../../../src/conversation/insights/context.js';
import { missFacts } from '../../../../src/conversation/insights/miss-facts.js';
import { GROUPINGS, measured, rankParts } from '../../../../src/conversation/insights/rankings.js';
import { tokenTotals } from '../../../../src/conversation/insights/tokens.js';
import { toolUse } from '../../../../src/conversation/insights/tools.js';
import { readConversation } from '../../../../src/conversation/reader/read.js';
import { readingOrder } from '../../../../src/conversation/model/reading-order.js';
import { relationsOf } from '../../../../src/conversation/model/relations.js';
import { StepFlag } from '../../../../src/conversation/model/step-columns.js';
import { WidgetError } from '../../../../src/widget-error.js';
import { checkProperty } from '../../../support/property.js';
import { bytesOf, documentOf, read, START_MS, stream, streamOf } from '../../../support/small-documents.js';

const STREAMS = ['main', '子"a\\', '__proto__'];
const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.string({ unit: fc.constantFrom(...'"\\/{}[],:\n\0\ud800 aé✅'), maxLength: 30 }),
);
const id = fc.oneof(text, fc.constantFrom('a', 'b', '__proto__'));
const count = fc.nat(5000);
const position = fc.record(
  { seq: fc.integer({ min: 1, max: 2 }), row: fc.integer({ min: 1, max: 9 }), block: fc.nat(2) },
  { requiredKeys: ['seq', 'row'] },
);
const stepFields = {
  id,
  kind: fc.constantFrom(
    'llm.call',
    'llm.call',
    'tool',
    'tool',
    'agent.call',
    'thinking',
    'epoch.boundary',
    'new.kind',
    'run',
  ),
  stream: fc.constantFrom(...STREAMS),
  at: fc.oneof(fc.constant(0), fc.integer({ min: START_MS, max: START_MS + 1e7 })),
  ref: position,
  text,
  name: text,
  result: text,
  failed: fc.boolean(),
  request_to_result_ms: count,
  usage: fc.record({ in: count, out: count, cache_read: count, cache_write: count }, { requiredKeys: [] }),
  // Known keys in unknown places must not be taken for the node's own.
  extra: fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ id: 'x', kind: 'tool', children: [{ id: 'y' }] })),
};
const nodeOf = (fields) => fc.record(fields, { requiredKeys: ['id', 'kind', 'stream', 'at', 'ref'] });
const nodes = (node) => fc.array(node, { maxLength: 3 });
const tree = nodeOf({ ...stepFields, children: nodes(nodeOf({ ...stepFields, children: nodes(nodeOf(stepFields)) })) });
const opener = fc.record({ step: id, stream: fc.constantFrom(...STREAMS), talk: text, quality: text });
const documents = fc
  .record({
    sessions: fc.constantFrom(['c1'], ['ls-1']),
    streams: fc.tuple(...STREAMS.map((name) => nodes(opener).map((opened_by) => stream(name, { opened_by })))),
    talks: nodes(fc.record({ id, kind: fc.constant('talk'), at: fc.constant(0), label: text, children: nodes(tree) })),
    loose: nodes(tree),
    workspace_changes: nodes(fc.record({ step: id, id: text })),
    future: fc.jsonValue({ maxDepth: 2 }),
  })
  .map(documentOf);
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 500 })), {
  minLength: 1,
});

/** The ways in which programs write the same JSON. */
const spellings = fc.record({
  keyOrder: fc.oneof(fc.constantFrom('wire', 'sorted'), fc.nat()),
  indent: fc.constantFrom('', '  ', '\t'),
  crlf: fc.boolean(),
  mark: fc.boolean(),
  escapes: fc.boolean(),
});

function spell(document, { keyOrder, indent, crlf, mark, escapes }) {
  const weight = (key) =>
    Math.sin([...key].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, keyOrder));
  const compare = keyOrder === 'sorted' ? ([a], [b]) => (a < b ? -1 : 1) : ([a], [b]) => weight(a) - weight(b);
  const reorder = (_, value) =>
    keyOrder !== 'wire' && value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(compare))
      : value;
  let json = JSON.stringify(document, reorder, indent);
  if (escapes)
    json = json.replace(/[i/\x80-\uffff]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return (mark ? '\ufeff' : '') + (crlf ? `${json.replaceAll('\n', '\r\n')}\r\n` : json);
}

/** The steps as `JSON.parse` gives them, in the order in which they end. */
function expectedSteps(document) {
  const steps = [];
  let started = 0;
  const walk = ({ children = [], ...node }, talk, parent) => {
    const entry = { node, talk, parent, started: started++ };
    for (const child of children) walk(child, talk, node.kind === 'run' ? parent : entry);
    if (node.kind !== 'run') steps.push(entry);
  };
  document.talks.forEach((talk, index) => talk.children.forEach((child) => walk(child, index, undefined)));
  for (const node of document.loose) walk(node, -1, undefined);
  return steps;
}

function expectedUsage({ kind, usage }, sessions) {
  if (kind !== 'llm.call' || !Object.values(usage ?? {}).some(Boolean)) return undefined;
  const { in: input = 0, out = 0, cache_read = 0, cache_write = 0 } = usage;
  return {
    in: sessions[0] === 'ls-1' ? Math.max(0, input - cache_read - cache_write) : input,
    out,
    cache_read,
    cache_write,
  };
}

test('any document, in any spelling and cut anywhere, reads as JSON.parse reads it', () =>
  checkProperty(
    fc.asyncProperty(documents, spellings, chunkSizes, async (generated, spelling, sizes) => {
      const saved = spell(generated, spelling);
      const document = JSON.parse(saved.replace(/^\ufeff/, ''));
      const conversation = await read(saved, sizes);
      const { steps } = conversation;
      const expected = expectedSteps(document);
      assert.ok(conversation.complete);
      assert.deepEqual(Buffer.from(await (await conversation.toBlob()).arrayBuffer()), Buffer.from(saved));
      assert.equal(conversation.stepCount, expected.length);
      expected.forEach(({ node, talk, parent }, step) => {
        assert.deepEqual(
          { usage: undefined, ...conversation.node(step) },
          { ...node, usage: expectedUsage(node, document.sessions) },
        );
        assert.equal(
          conversation.indexOf(node.id),
          expected.findIndex((other) => other.node.id === node.id),
        );
        assert.deepEqual(
          [
            conversation.kindOf(step),
            conversation.nameOf(step),
            conversation.textOf(step),
            conversation.resultOf(step),
          ],
          [node.kind, node.name ?? '', node.text ?? '', node.result ?? ''],
        );
        assert.deepEqual(
          [steps.talk[step], steps.parent[step], STREAMS[steps.stream[step]]],
          [talk, expected.indexOf(parent), node.stream],
        );
        assert.equal(conversation.is(step, StepFlag.untimed) ? 0 : steps.timeMs[step], node.at);
        assert.equal(steps.endMs[step] - steps.timeMs[step], node.request_to_result_ms ?? 0);
        assert.equal(conversation.is(step, StepFlag.failed), /tool|agent/.test(node.kind) && node.failed === true);
        assert.deepEqual(
          conversation.changes.of(step).map((change) => change.id),
          document.workspace_changes.filter((change) => node.id && change.step === node.id).map((change) => change.id),
        );
      });
      STREAMS.forEach((name, index) => {
        const place = ({ node: { ref } }) => ref.seq * 1000 + ref.row * 10 + (ref.block ?? -1);
        const ordered = expected
          .filter(({ node }) => node.stream === name)
          .sort((a, b) => place(a) - place(b) || a.started - b.started);
        assert.deepEqual(
          conversation.stepsOf(index),
          ordered.map((entry) => expected.indexOf(entry)),
        );
      });
      assert.deepEqual(
        conversation.talks.map((_, talk) => conversation.talkNode(talk).label),
        document.talks.map(({ label }) => label),
      );
    }),
  ));

test('any prefix is cut off, and what it gave can be read', () =>
  checkProperty(
    fc.asyncProperty(documents, spellings, chunkSizes, fc.nat(), async (document, spelling, sizes, cut) => {
      const bytes = bytesOf(spell(document, spelling).trimEnd());
      const conversation = new Conversation();
      const prefix = bytes.subarray(0, cut % bytes.length);
      await assert.rejects(readConversation(streamOf(prefix, sizes), conversation), { code: 'cut-off' });
      assert.deepEqual([conversation.complete, conversation.ended], [false, true]);
      useEverything(conversation);
    }),
  ));

test('with one byte changed, it is refused whenever JSON.parse refuses it', () =>
  checkProperty(
    fc.asyncProperty(
      documents,
      chunkSizes,
      fc.nat(),
      fc.constantFrom(...bytesOf('"\\{}[],: \n0-.eux'), 0, 0xff),
      async (document, sizes, at, byte) => {
        const bytes = bytesOf(document);
        // The format and version, which come first, have refusals of their own.
        bytes[64 + (at % (bytes.length - 64))] = byte;
        let hasSummary = false;
        try {
          hasSummary = 'summary' in JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
        } catch {
          // It stays false.
        }
        if (hasSummary) useEverything(await read(bytes, sizes));
        else await assert.rejects(read(bytes, sizes), WidgetError);
      },
    ),
    300,
  ));

test('with values of any other type anywhere, it opens and the parts add up', () =>
  checkProperty(
    fc.asyncProperty(
      documents,
      fc.array(fc.tuple(fc.nat(), fc.jsonValue({ maxDepth: 1 })), { maxLength: 30 }),
      async (generated, edits) => {
        const document = JSON.parse(JSON.stringify(generated));
        const places = [];
        const collect = (holder) => {
          for (const [key, value] of Object.entries(holder)) {
            if (holder !== document || !['format', 'version', 'summary'].includes(key)) places.push([holder, key]);
            if (value && typeof value === 'object') collect(value);
          }
        };
        collect(document);
        for (const [at, value] of edits) {
          const [holder, key] = places[at % places.length];
          Object.defineProperty(holder, key, { value });
        }
        useEverything(await read(document));
      },
    ),
  ));

function useEverything(conversation: Conversation) {
  let tokens = 0;
  for (let step = 0; step < conversation.stepCount; step++) {
    const node = conversation.node(step);
    assert.deepEqual(
      [node.id, node.kind, node.text ?? ''],
      [conversation.idOf(step), conversation.kindOf(step), conversation.textOf(step)],
    );
    assert.equal(conversation.stepsOf(conversation.steps.stream[step])[conversation.rankOf(step)], step);
    for (const count of Object.values(node.usage ?? {})) tokens += count;
    evidenceOf(conversation, step);
    relationsOf(conversation, step);
  }
  conversation.talks.forEach((_, talk) => assert.equal(typeof conversation.talkNode(talk).id, 'string'));
  conversation.streams.forEach((_, stream) => contextHistory(conversation, stream));
  for (const miss of cacheMisses(conversation)) missFacts(conversation, miss);
  toolUse(conversation);
  assert.equal(new Set(readingOrder(conversation)).size, conversation.stepCount);
  assert.equal(measured(tokenTotals(conversation).total, 'all'), tokens);
  for (const grouping of GROUPINGS) {
    const parts = rankParts(conversation, grouping, 'all');
    assert.equal(
      parts.reduce((sum, { tally }) => sum + measured(tally, 'all'), 0),
      tokens,
    );
  }
}
