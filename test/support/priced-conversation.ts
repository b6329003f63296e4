// A small conversation with its stored files, whose figures are worked out by hand below.
import { storedFromDocument } from '../../demo/sample-oap/conversations/stored.js';
import { bytesOf, documentOf, START_MS, step, stream, talk } from './small-documents.js';
import { storedFile } from './stored-files.js';

export const [BIG, SMALL] = ['big-model', 'small-model'];
/** USD for a million tokens. */
export const PRICE_TABLE = {
  models: [
    { model: BIG, per_million: { in: 10, out: 50, cache_read: 1, cache_write: 20 } },
    { model: SMALL, per_million: { in: 1, out: 5, cache_read: 0.1, cache_write: 2 } },
  ],
};

/** The time of the step at this second. */
export const at = (second: number) => START_MS + second * 1000;

/**
 * | Call     | Second | Model | in  | out    | cache read | cache write | USD             |
 * | -------- | ------ | ----- | --- | ------ | ---------- | ----------- | --------------- |
 * | plan     | 1      | big   | 0   | 1,000  | 0          | 10,000      | 0.25            |
 * | reply    | 3      | big   | 0   | 20,000 | 10,000     | 3,000       | 1.07            |
 * | again    | 4000   | big   | 0   | 200    | 0          | 33,000      | 0.67            |
 * | look     | 4002   | small | 500 | 100    | 0          | 40,000      | 0.081           |
 * | cut-off  | 4004   | small | 0   | ?      | 40,000     | 9,600       | at least 0.0232 |
 * | conclude | 4006   | small | 0   | 400    | 49,600     | 0           | 0.00696         |
 *
 * `cut-off` never finished, so only its record has counts. The last three are a subagent's, in file 2.
 * With `isEarly` it is round 1, which ends after `reply`.
 */
export function pricedConversation({ id = 'c1', isEarly = false, dialect = 'claude-code/1', padding = '' } = {}) {
  const records: object[][] = [[], [], []];
  const node = (kind: string, name: string, second: number, file: number, fields: object, record = {}) => {
    const ref = { seq: file + 1, row: records[file].push({ parts: [{ k: 'text', text: padding }], ...record }) };
    return step(kind, name, second, { ref, refs: [ref], stream: file === 1 ? 'sub' : 'main', ...fields });
  };
  const call = (name: string, second: number, file: number, usage: object, isFinished = true) =>
    node('llm.call', name, second, file, isFinished ? { usage } : {}, { usage, model: file === 1 ? SMALL : BIG });
  const read = (name: string, second: number, file: number, result_bytes: number, more = {}) =>
    node('tool', name, second, file, { name: 'Read', text: `{"file_path":"${name}"}`, result_bytes, ...more });

  const talks = [
    talk(
      'write',
      [
        call('plan', 1, 0, { out: 1000, cache_write: 10_000 }),
        read('notes.md', 2, 0, 8000, { failed: true }),
        call('reply', 3, 0, { out: 20_000, cache_read: 10_000, cache_write: 3000 }),
      ],
      { label: 'Write it' },
    ),
    talk(
      'check',
      [
        call('again', 4000, 2, { out: 200, cache_write: 33_000 }),
        node('agent.call', 'spawn', 4001, 2, { name: 'Agent' }),
      ],
      { label: 'Check it' },
    ),
    talk(
      'inner',
      [
        call('look', 4002, 1, { in: 500, out: 100, cache_write: 40_000 }),
        read('big.log', 4003, 1, 30_000),
        read('small.log', 4003, 1, 6000, { failed: true }),
        call('cut-off', 4004, 1, { out: 3, cache_read: 40_000, cache_write: 9600 }, false),
        call('conclude', 4006, 1, { out: 400, cache_read: 49_600 }),
      ],
      { stream: 'sub' },
    ),
  ];
  const files = records
    .slice(0, isEarly ? 1 : 3)
    .map((each, file) => storedFile(file + 1, 'transcript', each, id, dialect));
  const document = documentOf({
    conversation: id,
    sessions: [id],
    head: { round: isEarly ? 1 : 2, digest: 'd' },
    summary: { title: `Title of ${id}`, state: 'verified', problems: [], from: at(1), to: at(isEarly ? 3 : 4006) },
    files: files.map(({ entry }) => entry),
    streams: [stream('main'), stream('sub', { label: 'Checker', opened_by: [{ step: 'spawn', stream: 'main' }] })],
    talks: talks.slice(0, isEarly ? 1 : 3),
  });
  return { document, files };
}

/** The same for a sample backend, from the runtime `i` of the agent `A`. */
export function storedPriced({ service = 'A', instance = 'i', ...options } = {}) {
  const { document, files } = pricedConversation(options);
  const summary = { ...document.summary, talks: 2, steps: 10, streams: 2, segments: 1, unresolved: 0 };
  const byName = new Map(files.map(({ entry, bytes }) => [entry.file.split('/').at(-1), bytes]));
  return storedFromDocument(bytesOf({ ...document, summary }), { service, instance, files: byName });
}
