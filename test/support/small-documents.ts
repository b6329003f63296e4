import { Conversation } from '../../src/conversation/model/conversation.js';
import { readConversation } from '../../src/conversation/reader/read.js';

export const START_MS = Date.UTC(2026, 0, 5, 9);

/** A node of the main stream on row `row` of file 1, `row` seconds after `START_MS`. */
export const step = (kind: string, id: string, row: number, fields: any = {}) => ({
  id,
  kind,
  stream: 'main',
  at: START_MS + row * 1000,
  ref: { seq: 1, row },
  ...fields,
});

export const talk = (id: string, children: any[], fields: any = {}) => ({
  ...step('talk', id, 0, fields),
  children: [{ ...step('run', `${id}/run`, 0, { stream: fields.stream ?? 'main' }), children }],
});

export const stream = (name: string, fields: any = {}) => ({
  id: `stream/${name}`,
  name,
  role: name === 'main' ? 'main' : 'child',
  label: '',
  parent: '',
  opened_by: [],
  ...fields,
});

/** An `asz.view` document in wire order. */
export const documentOf = (fields: any = {}) => ({
  format: 'asz.view',
  version: '1.0',
  conversation: 'c1',
  sessions: ['c1'],
  head: { round: 1, digest: 'd' },
  summary: { title: 'Test', state: 'verified', problems: [] },
  rounds: [],
  files: [],
  streams: [stream('main')],
  segments: [],
  talks: [],
  loose: [],
  relations: [],
  unresolved: [],
  workspace_changes: [],
  tool_executions: [],
  ...fields,
});

/** Bytes as they are, text as UTF-8, anything else as JSON. */
export function bytesOf(content: unknown): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content));
}

/** An address for a widget's `src` that holds the content. */
export const urlOf = (content: unknown) => URL.createObjectURL(new Blob([bytesOf(content)]));

/** Sends the content in chunks of these sizes, over and over. */
export function streamOf(content: unknown, chunkSizes = [Infinity]): ReadableStream<Uint8Array> {
  const bytes = bytesOf(content);
  let offset = 0;
  let count = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(offset, (offset += chunkSizes[count++ % chunkSizes.length])));
    },
  });
}

export async function read(content: unknown, chunkSizes?: number[]): Promise<Conversation> {
  const conversation = new Conversation();
  await readConversation(streamOf(content, chunkSizes), conversation);
  return conversation;
}

/** A read that is fed by hand. */
export function startReading(options = {}) {
  const conversation = new Conversation();
  let controller: ReadableStreamDefaultController<Uint8Array>;
  const source = { cancelled: false };
  const body = new ReadableStream({
    start: (given) => void (controller = given),
    cancel: () => void (source.cancelled = true),
  });
  return {
    conversation,
    source,
    reading: readConversation(body, conversation, options),
    send: (content: unknown) => controller.enqueue(bytesOf(content)),
    close: () => controller.close(),
    fail: (error: unknown) => controller.error(error),
  };
}
