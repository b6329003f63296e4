import fc from 'fast-check';
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, it } from 'node:test';
import { FileLoader } from '../../../../src/conversation/files/file-loader.js';
import { compareCalls } from '../../../../src/conversation/prompts/call-changes.js';
import { loadBody, loadCallBodies } from '../../../../src/conversation/prompts/call-prompts.js';
import { rebuildBody } from '../../../../src/conversation/prompts/rebuild.js';
import { checkProperty } from '../../../support/property.js';
import { SAMPLES_DIR } from '../../../support/serve-samples.js';
import { bodyRecord, digest, sourceOf, storedFile, utf8 } from '../../../support/stored-files.js';

const loaderOf = (source, options = {}) => new FileLoader(source, { signal: new AbortController().signal, ...options });
const bodyFiles = (...files) => files.map((records, index) => storedFile(index + 1, 'provider_body', records));
const rebuild = async (source, seq, row, options?) =>
  Buffer.from((await rebuildBody(loaderOf(source, options), { seq, row })).bytes).toString();
const copyOf = (from, body, len = utf8(body).length) => ({ copy: { from, sha256: digest(body), len } });

// Parsing and writing any of these again would change it.
const PIECES = [
  '{"max":1.0,"2":1e2,"a":"\\u003c\\/"}',
  '"\\"data\\":\\\\"',
  '[ {"data":"]}"} ,"é😀" ]',
  '12345678901234567890',
  '""',
];

const recipes = fc.array(
  fc.record({
    startsFile: fc.boolean(),
    steps: fc.array(
      fc.oneof(
        fc.record({ lit: fc.string({ unit: 'binary' }) }),
        fc.record({ unknown: fc.string({ unit: 'binary' }), base64: fc.boolean() }),
        fc.record({
          piece: fc.oneof(
            fc.constantFrom(...PIECES),
            fc.json().filter((json) => json !== 'null'),
          ),
        }),
      ),
      { maxLength: 5 },
    ),
    copy: fc.option(fc.record({ base: fc.nat(), length: fc.nat() })),
  }),
  { minLength: 1, maxLength: 12 },
);

function send(list) {
  const [files, bodies, known] = [[[]], [], new Set()];
  for (const { startsFile, steps, copy } of list) {
    const [segments, pieces] = [[], []];
    const base = copy && bodies[copy.base % bodies.length];
    let text = base ? [...base.text].slice(0, copy.length % (base.text.length + 1)).join('') : '';
    if (base) segments.push(copyOf(base.id, base.text, utf8(text).length));
    for (const { lit, unknown, base64, piece } of steps) {
      text += lit ?? unknown ?? piece;
      const part = piece ?? { k: 'unknown', data: unknown };
      if (base64) Object.assign(part, { encoding: 'base64', data: Buffer.from(unknown).toString('base64') });
      if (lit !== undefined) segments.push({ lit });
      else segments.push(known.has(piece) ? { piece: digest(piece) } : { part: pieces.push(part) - 1 });
    }
    for (const piece of pieces) known.add(piece);
    if (startsFile) files.push([]);
    const [id, depth] = [`r${bodies.length}`, base ? base.depth + 1 : 0];
    const row = files.at(-1).push(bodyRecord(id, text, segments, { pieces, depth }));
    bodies.push({ id, text, depth, seq: files.length, row });
  }
  return { files: bodyFiles(...files), bodies };
}

describe('rebuildBody', () => {
  it('gives back every body that was sent, starting from no files', () =>
    checkProperty(
      fc.asyncProperty(recipes, async (list) => {
        const { files, bodies } = send(list);
        for (const { text, seq, row } of bodies) assert.equal(await rebuild(sourceOf(files), seq, row), text);
      }),
      60,
    ));

  it('gives the right body or says that a file is missing, when one has expired', () =>
    checkProperty(
      fc.asyncProperty(recipes, fc.nat(), async (list, expired) => {
        const { files, bodies } = send(list);
        files[expired % files.length].bytes = undefined;
        const source = sourceOf(files);
        for (const { text, seq, row } of bodies) {
          const result = await rebuild(source, seq, row).catch((error) => error);
          if (result !== text) assert.match(result.code, /^(file|body)-missing$/);
        }
      }),
      60,
    ));

  it('rebuilds all 14 bodies of the public sample', { skip: !SAMPLES_DIR }, async () => {
    const folder = join(SAMPLES_DIR, 'provider-bodies');
    const refs = [];
    const view = JSON.parse(readFileSync(join(folder, 'view.json'), 'utf8'), (key, value) => {
      if (key === 'provider_bodies' && Array.isArray(value)) refs.push(...value);
      return value;
    });
    const entry = view.files.find(({ kind }) => kind === 'provider_body');
    const bytes = readFileSync(join(folder, basename(entry.file)));
    const source = sourceOf([{ entry, bytes }], view.sessions);
    assert.equal(refs.length, 14);
    for (const { role, ref } of refs) {
      const body = await loadBody(loaderOf(source), ref);
      const { sha256 } = JSON.parse(bytes.toString().split('\n')[ref.row]).parts.at(-1).data;
      assert.equal(
        createHash('sha256')
          .update(Buffer.from(await body.toBlob().arrayBuffer()))
          .digest('hex'),
        sha256,
      );
      assert.equal(body.prompt.kind, role);
    }
  });

  it('fetches only the files that it needs', async () => {
    const filler = Array.from({ length: 20 }, (_, index) => [bodyRecord(`f${index}`, 'x')]);
    const source = sourceOf(
      bodyFiles(
        [bodyRecord('first', '"tools"', [{ part: 0 }], { pieces: ['"tools"'] })],
        ...filler,
        [bodyRecord('base', 'ab')],
        [
          bodyRecord('alone', 'y'),
          bodyRecord('last', 'a"tools"', [copyOf('base', 'ab', 1), { piece: digest('"tools"') }], { depth: 1 }),
        ],
      ),
    );
    assert.equal(await rebuild(source, 23, 1), 'y');
    assert.deepEqual(source.requests, [[23]]);
    assert.equal(await rebuild(source, 23, 2), 'a"tools"');
    assert.deepEqual(source.requests, [[23], [22], [1]]);
  });

  it('states the size before it passes 4 MiB, and reports progress', async () => {
    const large = 'x'.repeat(4.3e6);
    const files = bodyFiles(
      [bodyRecord('base', large)],
      [bodyRecord('next', 'xx', [copyOf('base', large, 2)], { depth: 1 })],
    );
    const source = sourceOf(files);
    const [asked, progress] = [[], []];
    const confirm = async (bytes) => void asked.push([bytes, source.requests.flat()]);
    assert.equal(await rebuild(source, 2, 1, { confirm, onProgress: (...step) => progress.push(step) }), 'xx');
    assert.deepEqual(asked, [[files[0].bytes.length, [2]]]);
    const total = files[0].bytes.length + files[1].bytes.length;
    assert.deepEqual(progress.at(-1), [total, total]);
  });

  it('asks once for a call whose response is in a later file', async () => {
    const source = sourceOf(bodyFiles([bodyRecord('a', 'x'.repeat(4.3e6))], [bodyRecord('b', 'reply')]));
    const provider_bodies = ['request', 'response'].map((role, index) => ({ role, ref: { seq: index + 1, row: 1 } }));
    const asked = [];
    const loader = loaderOf(source, { confirm: async (bytes) => void asked.push(bytes) });
    assert.equal((await loadCallBodies(loader, { provider_bodies })).response.text, 'reply');
    assert.deepEqual(asked, [source.files[0].bytes + source.files[1].bytes]);
    assert.equal(source.requests.length, 1);
  });

  it('compares a request with the call that it links to, not a side call in between', async () => {
    const request = (text) => JSON.stringify({ messages: [{ role: 'user', content: text }] });
    const records = ['main', 'side', 'next'].flatMap((id) => [
      bodyRecord(id, request(id), undefined, id === 'next' ? { previous_request: 'main' } : {}),
      bodyRecord(`${id}-reply`, '{}', undefined, { role: 'response', request: id }),
    ]);
    const [main, side, next] = [1, 3, 5].map((row) => ({
      provider_bodies: ['request', 'response'].map((role, index) => ({ role, ref: { seq: 1, row: row + index } })),
    }));
    const { previous, changes } = await compareCalls(loaderOf(sourceOf(bodyFiles(records))), [side, main], next);
    assert.equal(previous, main);
    assert.deepEqual([changes.first.before, changes.first.after], ['main', 'next']);
  });

  const usesPiece = bodyRecord('b', '"p"', [{ piece: digest('"p"') }]);
  const tooLarge = bodyRecord('a', '"p"', [{ part: 0 }], {
    pieces: [{ k: 'data', state: 'too_large', sha256: digest('"p"') }],
  });
  for (const [name, code, records] of [
    ['a piece that is nowhere', 'body-missing', [usesPiece]],
    ['a part too large to store', 'body-too-large', [tooLarge]],
    ['a piece too large to store', 'body-too-large', [tooLarge, usesPiece]],
    ['a withheld body', 'body-withheld', [{ id: 'a', parts: [{ k: 'data', state: 'omitted' }] }]],
    ['a wrong digest', 'body-damaged', [bodyRecord('a', 'ab', [{ lit: 'ba' }])]],
    ['too many bytes', 'body-damaged', [bodyRecord('a', 'ab', [{ lit: 'ab' }, { lit: 'c' }])]],
    ['a huge claimed size', 'body-damaged', [bodyRecord('a', 'ab', undefined, { bytes: 2 ** 28 })]],
    ['a size past the limit', 'body-too-large', [bodyRecord('a', 'ab', undefined, { bytes: 2 ** 28 + 1 })]],
    ['a depth past the limit', 'body-too-large', [bodyRecord('a', 'ab', undefined, { depth: 33 })]],
    ['the manifest as a part', 'body-damaged', [bodyRecord('a', 'ab', [{ part: 0 }])]],
    ['a segment with two keys', 'body-damaged', [bodyRecord('a', 'ab', [{ lit: 'ab', piece: 'x' }])]],
    ['a copy of itself', 'body-missing', [bodyRecord('a', 'ab', [copyOf('a', 'ab')], { depth: 1 })]],
    [
      'a wrong depth',
      'body-damaged',
      [bodyRecord('a', 'ab'), bodyRecord('b', 'ab', [copyOf('a', 'ab')], { depth: 2 })],
    ],
    ['an id used for two bodies', 'body-damaged', [bodyRecord('a', 'ab'), bodyRecord('a', 'cd')]],
  ]) {
    it(`reports ${name} as ${code}, and spoils nothing else`, async () => {
      const source = sourceOf(bodyFiles([...records, bodyRecord('good', 'fine')]));
      await assert.rejects(rebuild(source, 1, records.length), { code });
      assert.equal(await rebuild(source, 1, records.length + 1), 'fine');
    });
  }

  it('refuses a small recipe that multiplies itself', async () => {
    const records = [bodyRecord('0', 'x')];
    for (let depth = 1; depth <= 28; depth++) {
      const copy = { copy: { from: `${depth - 1}`, sha256: digest('x'), len: 2 ** (depth - 1) } };
      records.push(bodyRecord(`${depth}`, 'x', [copy, copy], { depth, bytes: 2 ** depth }));
    }
    await assert.rejects(rebuild(sourceOf(bodyFiles(records)), 1, 29), { code: 'body-too-large' });
  });
});
