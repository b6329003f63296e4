// Conversations at the edge of the documented limits.
import { storedFromDocument } from '../../../demo/sample-oap/conversations/stored.js';
import { tool } from '../../support/chat-document.js';
import { bytesOf, documentOf, START_MS, step, talk } from '../../support/small-documents.js';
import { bodyRecord, storedFile } from '../../support/stored-files.js';

const filled = (megabytes: number, line: (number: number) => string) => {
  const lines = [];
  for (let length = 0; length < megabytes * 1e6; length += lines.at(-1).length) lines.push(line(lines.length));
  return lines.join('');
};

export const TEXTS = {
  log: (megabytes) => filled(megabytes, (n) => `[${n}] worker ${n % 7} read "naïve/${n}.ts", next token: ${n % 90}\n`),
  'terminal output': (megabytes) =>
    filled(megabytes, (n) => `\r\x1b[K\x1b[32m${'#'.repeat(n % 40)}\x1b[0m worker${n % 10 === 9 ? '\n' : ''}`),
  JSON: (megabytes) => `[${filled(megabytes, (n) => `{"id":${n},"name":"worker ${n}","tags":["a","b\\n"]},`)}0]`,
  Markdown: (megabytes) => filled(megabytes, (n) => `## Part ${n}\n\n- **worker** \`${n}\` and [more](x)\n\n`),
};

const inOneTalk = (steps, fields = {}) => documentOf({ talks: [talk('t', steps)], ...fields });
const question = step('message.external', 'question', 1, { text: 'Look at this' });

/** OAP sends 2,000-byte previews, but a file that another program wrote can hold whole texts. */
export const withResult = (result: string) =>
  inOneTalk([question, tool('big', 2, { result, refs: [2, 3].map((row) => ({ seq: 1, row })) })]);

export const withMessages = (text: string) =>
  documentOf({
    talks: [
      talk('t', [step('message.external', 'question', 1, { text }), step('message.assistant', 'big', 2, { text })], {
        label: text,
        reply: text,
      }),
    ],
  });

function inOap(document, { entry, bytes }) {
  const summary = { ...document.summary, from: START_MS, to: START_MS + 9000 };
  const files = new Map([[entry.file.split('/').at(-1), bytes]]);
  return storedFromDocument(bytesOf({ ...document, summary, files: [entry] }), { service: 'A', instance: 'a', files });
}

/** A conversation in OAP whose one result is whole only in its stored file. */
export function withStoredResult(text: string) {
  const file = storedFile(1, 'transcript', [{}, {}, { parts: [{ k: 'result', text }] }], 'c1');
  const document = withResult(text.slice(0, 2000));
  Object.assign(document.talks[0].children[0].children[1], { result_bytes: text.length });
  return inOap(document, file);
}

/** A thread of `calls` model calls. The last, `big`, starts a new one, and so is compared with all of the old. */
export function withThread(calls: number, text: string) {
  const ids = Array.from({ length: calls }, (_, call) => (call === calls - 1 ? 'big' : `call-${call}`));
  const [asks, answers] = ['user', 'assistant'].map((role) => ({ role, content: [{ type: 'text', text }] }));
  const records = ids.flatMap((id, call) => {
    const request =
      call === 0 || id === 'big'
        ? { thread: { type: 'create' }, system: id, messages: [...Array(call).fill([asks, answers]).flat(), asks] }
        : { thread: { type: 'continue', previous_message_id: `msg-${call - 1}` }, messages: [asks] };
    return [
      bodyRecord(id, JSON.stringify(request)),
      bodyRecord(`${id}.response`, JSON.stringify(answers), undefined, { role: 'response', call: `msg-${call}` }),
    ];
  });
  const steps = ids.map((id, call) =>
    step('llm.call', id, call + 1, {
      provider_bodies: ['request', 'response'].map((role, at) => ({ role, ref: { seq: 2, row: 2 * call + at + 1 } })),
    }),
  );
  return inOap(inOneTalk(steps), storedFile(2, 'provider_body', records, 'c1'));
}

const fileChange = (number: number, lines = ['-old', '+new']) => ({
  path: `src/folder-${(number * 7919) % 500}/file-${number}.ts`,
  operation: 'modify',
  diff: 'available',
  before: { present: true, bytes: 4 },
  after: { present: true, bytes: 4 },
  additions: 1,
  deletions: 1,
  hunks: [{ old_start: 1, old_lines: 1, new_start: 1, new_lines: 1, lines }],
});

/** One step with `records` change records of `files` files each. */
export function withChanges(records: number, files: number, lines?: string[]) {
  const record = (number: number) => ({
    step: 'big',
    id: `change-${number}`,
    time: new Date(START_MS).toISOString(),
    captured_by: 'asz-plugin',
    basis: 'tool_window',
    root: { path: '/work' },
    changed_files: files,
    changes: Array.from({ length: files }, (_, file) => fileChange(number * files + file, lines)),
  });
  const workspace_changes = Array.from({ length: records }, (_, number) => record(number));
  return inOneTalk([question, tool('big', 2)], { workspace_changes });
}

/** Model calls and tool calls in turn, in `talks` talks. It is written as text, since the objects would take gigabytes. */
export function withSteps(count: number, talks: number): Uint8Array {
  const stepText = (n: number) =>
    n % 2
      ? `{"id":"s${n}","kind":"tool","name":"Bash","at":${START_MS + n * 100},"text":"ls ${n % 9}"}`
      : `{"id":"s${n}","kind":"llm.call","at":${START_MS + n * 100},"usage":{"in":3,"out":9,"cache_read":${n % 9000}}}`;
  const each = count / talks;
  const talkText = (number: number) =>
    `{"id":"t${number}","kind":"talk","children":[${Array.from({ length: each }, (_, n) => stepText(number * each + n))}]}`;
  const summary = { title: 'Long', state: 'verified', problems: [], steps: count };
  const text = Array.from({ length: talks }, (_, number) => talkText(number)).join();
  return bytesOf(JSON.stringify(documentOf({ summary })).replace('"talks":[]', `"talks":[${text}]`));
}
