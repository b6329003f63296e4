import assert from 'node:assert/strict';
import { startSampleOap } from '../support/serve-sample-oap.js';

const UNORDERED_FIELDS = ['errors', 'listServices', 'listInstances', 'findEndpoint'];

/** The messages that clients read. The wording of the others belongs to each server's parser. */
const TELLING_MESSAGE =
  /^.*(Duration data error.*|Invalid format: "[^"]*"|complexity exceeded.*|FieldUndefined.*)|out of range|Illegal instant.*/;

function comparableValue(key, value) {
  if (key === 'locations') return undefined;
  if (key === 'message') return TELLING_MESSAGE.exec(value)?.[0] ?? '(some text)';
  if (key === 'error' && /^line \d+:\d+ /.test(value)) return '(a syntax error)';
  if (UNORDERED_FIELDS.includes(key)) return value.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  return value;
}

/** All of a reply that a client could depend on. */
async function comparableReply(url, { path = '/graphql', ...init }) {
  const response = await fetch(url + path, init);
  const type = response.headers.get('content-type').split(';')[0];
  const text = await response.text();
  return {
    status: response.status,
    type,
    encoding: response.headers.get('content-encoding'),
    corsHeaders: [...response.headers.keys()].filter((name) => name.startsWith('access-control-')),
    body: type.endsWith('json') ? JSON.parse(text, comparableValue) : '(plain text)',
  };
}

/** One subtest per request: the sample backend, started with `sampleOptions`, must answer as the real OAP does. */
export async function compareReplies(context, realUrl, sampleOptions, requests) {
  const sample = await startSampleOap(sampleOptions);
  context.after(sample.close);
  for (const [name, request] of requests) {
    await context.test(name, async () => {
      assert.deepEqual(await comparableReply(sample.url, request), await comparableReply(realUrl, request));
    });
  }
}
