import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { FileLoader } from '../../../src/conversation/files/file-loader.js';
import { loadFullRecord, loadRawRecord } from '../../../src/conversation/files/full-record.js';
import { TextOutlet } from '../../../src/conversation/model/text-outlet.js';
import { loadBody } from '../../../src/conversation/prompts/call-prompts.js';
import { maskView } from '../../../src/gateway/masking/reply.js';
import { MASK, Masker } from '../../../src/text/masking/masker.js';
import { gatewayFor, startGateway } from '../../support/gateway.js';
import { lintSecrets } from '../../support/secretlint.js';
import { ALL_SECRETS, keyOf, leaksIn, PASSWORD, random } from '../../support/secrets.js';
import { documentOf, step, talk } from '../../support/small-documents.js';
import { bodyRecord, digest, filesReply, storedFile, utf8 } from '../../support/stored-files.js';

const TOKEN = keyOf('github');
const documentWith = (text: string) =>
  JSON.stringify(
    documentOf({
      summary: { title: text.slice(0, 130) },
      talks: [talk('t', [step('tool', 'tool/EMP-1', 1, { text: JSON.stringify({ command: text }), result: text })])],
    }),
  );

const request = (...texts: string[]) =>
  JSON.stringify({ messages: texts.map((content) => ({ role: 'user', content })) });
const PREAMBLE = 'Read this first. é '.repeat(40);
const PIECE = JSON.stringify('A harmless piece.');
const BODIES = {
  // Its text only begins like a token. The next body copies that, from another file, and adds the rest.
  first: request(PREAMBLE, 'use ghp_ keys'),
  split: request(PREAMBLE, `use ${TOKEN} now`),
  later: request(PREAMBLE, `use ${TOKEN} now`, ALL_SECRETS),
  holder: `{"system":${PIECE},"password":"${PASSWORD}"}`,
  borrower: `{"system":${PIECE}}`,
};
function copying(id: string, from: string, mark: string, depth: number) {
  const start = BODIES[from].slice(0, BODIES[from].lastIndexOf(mark) + mark.length);
  const copy = { from, sha256: digest(BODIES[from]), len: utf8(start).length };
  return bodyRecord(id, BODIES[id], [{ copy }, { lit: BODIES[id].slice(start.length) }], { depth });
}
const holderSegments = [
  { lit: '{"system":' },
  { part: 0 },
  { lit: ',"pass' },
  { lit: 'word":' },
  { part: 1 },
  { lit: '}' },
];
const damaged = storedFile(6, 'transcript', [{ parts: [{ k: 'text', text: `a ${TOKEN}` }] }]);
const FILES = [
  storedFile(1, 'provider_body', [bodyRecord('first', BODIES.first)]),
  storedFile(2, 'transcript', [{ parts: [{ k: 'result', text: ALL_SECRETS, data: { password: PASSWORD } }] }]),
  storedFile(3, 'provider_body', [
    copying('split', 'first', 'ghp_', 1),
    copying('later', 'split', 'now"}', 2),
    bodyRecord('holder', BODIES.holder, holderSegments, { pieces: [PIECE, `"${PASSWORD}"`] }),
    bodyRecord('orphan', TOKEN, [{ piece: digest('ghp_') }, { lit: TOKEN.slice(4) }]),
  ]),
  storedFile(4, 'provider_body', [
    bodyRecord('borrower', BODIES.borrower, [{ lit: '{"system":' }, { piece: digest(PIECE) }, { lit: '}' }]),
  ]),
  storedFile(5, 'transcript', [String.raw`{"parts":[{"k":"data","data":{"max_tokens":1.0,"a":"\u003c"}}]}`]),
  { ...damaged, bytes: utf8(new TextDecoder().decode(damaged.bytes).replace('"a ', '"b ')) },
];

const oap = createServer((incoming, outgoing) => {
  const { pathname, searchParams } = new URL(incoming.url!, 'http://oap');
  const conversation = pathname.split('/')[3];
  const rows = [{ conversation: 'EMP-1', title: `Use ${TOKEN} EMP-2`, id: `Use ${TOKEN}` }];
  const data = { listServices: [{ id: 'YQ==.1', name: 'a' }], listConversations: { conversations: rows } };
  outgoing.setHeader('content-type', 'application/json');
  if (pathname === '/graphql') return outgoing.end(JSON.stringify({ data }));
  if (conversation === 'error') return outgoing.writeHead(500).end(JSON.stringify({ detail: `Near ${TOKEN}` }));
  if (conversation === 'cut') return outgoing.write(documentWith(ALL_SECRETS).slice(0, 900), () => outgoing.destroy());
  const body = pathname.endsWith('/files')
    ? filesReply(FILES, searchParams.getAll('seq').map(Number))
    : documentWith(conversation === 'clean' ? 'max_tokens: 32000 é' : `${ALL_SECRETS}\nEMP-7`);
  outgoing.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(body));
});
await once(oap.listen(0, '127.0.0.1'), 'listening');
const oapUrl = `http://127.0.0.1:${oap.address().port}`;
const [masking, own, revealing] = await Promise.all(
  [[], ['--mask', '(?i)emp-\\d+'], ['--reveal-secrets']].map((flags) =>
    startGateway(oapUrl, '--allow-conversations', ...flags),
  ),
);
after(() => Promise.all([masking.close(), own.close(), revealing.close(), oap.close().closeAllConnections()]));

const get = (gateway, id: string, route = 'view', more = '') =>
  fetch(`${gateway.url}/oap/ai-agent/conversations/${id}/v1/${route}?service=a&instance=b${more}`);
const getFiles = (gateway, seqs: number[]) =>
  get(gateway, 'c', 'files', `&session=s${seqs.map((seq) => `&seq=${seq}`).join('')}`);
const textOf = async (reply: Promise<Response>) => (await reply).text();

/** A reader that masks nothing itself, so that it shows what crossed the wire. */
const readerOf = (gateway) =>
  new FileLoader(
    {
      files: FILES.map(({ entry }) => entry),
      sessions: ['s'],
      outlet: new TextOutlet({ showsSecrets: true }),
      fetchFiles: async (_, seqs) => (await getFiles(gateway, seqs)).body!,
    },
    { signal: new AbortController().signal },
  );

function list(gateway, selection: string, condition = '') {
  const duration = '{start:"2027-01-01 00",end:"2027-01-01 01",step:HOUR}';
  const query = `{listConversations(condition:{service:{serviceName:"a"}${condition}},duration:${duration}){conversations{${selection}}}}`;
  const headers = { 'content-type': 'application/json' };
  return fetch(`${gateway.url}/oap/graphql`, { method: 'POST', headers, body: JSON.stringify({ query }) });
}

test('secretlint finds secrets in what OAP sends, and none in what the gateway does', async () => {
  const replies = (gateway) =>
    [
      get(gateway, 'c'),
      getFiles(gateway, [2]),
      getFiles(gateway, [3]),
      get(gateway, 'error'),
      list(gateway, 'title id:title'),
    ].map(textOf);
  for (const text of await Promise.all(replies(revealing))) assert.notDeepEqual(await lintSecrets(text), [], text);
  for (const text of await Promise.all(replies(masking))) {
    assert.deepEqual([await lintSecrets(text), leaksIn(text)], [[], []]);
    assert.ok(text.includes(MASK));
  }
});

test('what has no secret passes byte for byte', async () => {
  assert.equal(await textOf(get(masking, 'clean')), documentWith('max_tokens: 32000 é'));
  assert.equal(await textOf(getFiles(masking, [1, 5])), new TextDecoder().decode(filesReply(FILES, [1, 5])));
});

test('a document is masked the same however the network splits it, and goes out before it has ended', async () => {
  const bytes = utf8(documentWith(`é ${ALL_SECRETS}`));
  for (const size of [1, 7, 64, 1000, bytes.length]) {
    let sent = 0;
    const pieces = async function* () {
      for (; sent < bytes.length; sent += size) yield bytes.subarray(sent, sent + size);
    };
    const [output, sentAtFirst] = [[], []];
    for await (const piece of maskView(pieces(), new Masker())) {
      output.push(piece);
      sentAtFirst.push(sent);
    }
    const text = Buffer.concat(output).toString();
    assert.deepEqual(leaksIn(text), []);
    assert.ok(
      JSON.parse(text).talks[0].children[0].children[0].result.startsWith(`é anthropic sk-ant-api03-${MASK}\n`),
    );
    if (size > 1) assert.ok(sentAtFirst[0] < 500);
  }
});

test('a document that OAP breaks off is broken off too', async () => {
  await assert.rejects(textOf(get(masking, 'cut')));
});

test('full text still opens, and says that the gateway checked it', async () => {
  const reader = readerOf(masking);
  const { contents, maskedByGateway } = await loadFullRecord(reader, { seq: 2, row: 1 }, true);
  assert.ok(maskedByGateway && contents[0].text.includes(`\ngithub ghp_${MASK}\n`));
  assert.equal(contents[1].text, `{"password":"${MASK}"}`);
  const [rewritten, clean] = [
    await loadRawRecord(reader, { seq: 2, row: 1 }),
    await loadRawRecord(reader, { seq: 5, row: 1 }),
  ];
  assert.deepEqual([rewritten.masked, rewritten.maskedByGateway, clean.maskedByGateway], [false, true, false]);
});

test('prompts still open when a secret is split between segments or files', async () => {
  const open = (seq: number, row: number) => loadBody(readerOf(masking), { seq, row });
  const [first, split, later, holder, borrower] = await Promise.all([
    open(1, 1),
    open(3, 1),
    open(3, 2),
    open(3, 3),
    open(4, 1),
  ]);
  assert.deepEqual([first.text, first.maskedByGateway], [BODIES.first, false]);
  assert.deepEqual([split.text, split.maskedByGateway], [request(PREAMBLE, `use ghp_${MASK} now`), true]);
  assert.deepEqual([JSON.parse(later.text).messages.length, leaksIn(later.text)], [3, []]);
  assert.equal(holder.text, `{"system":${PIECE},"password":"${MASK}"}`);
  assert.deepEqual([borrower.text, borrower.maskedByGateway], [BODIES.borrower, false]);
  assert.match(
    await textOf(getFiles(masking, [3])),
    /"copy":\{"from":"split"/,
    'masked bodies still share their start',
  );
});

test('what the gateway cannot check is not served, and fails for the same reason as without it', async () => {
  for (const gateway of [masking, revealing]) {
    await assert.rejects(loadBody(readerOf(gateway), { seq: 3, row: 4 }), { code: 'body-missing' });
    await assert.rejects(loadFullRecord(readerOf(gateway), { seq: 6, row: 1 }), { code: 'file-damaged' });
  }
  assert.deepEqual(leaksIn(await textOf(getFiles(masking, [1, 2, 3, 4, 5, 6]))), []);
});

test('--mask adds a kind, and leaves ids alone', async () => {
  const [{ id, result }] = (await (await get(own, 'c')).json()).talks[0].children[0].children;
  assert.deepEqual([id, result.split('\n').at(-1), leaksIn(result)], ['tool/EMP-1', MASK, []]);
  const [row] = (await (await list(own, 'conversation title')).json()).data.listConversations.conversations;
  assert.deepEqual([row.conversation, row.title], ['EMP-1', `Use ghp_${MASK} ${MASK}`]);
  const secret = random(12);
  assert.throws(
    () => gatewayFor(oapUrl, ['--mask', `${secret}(`]),
    ({ message }) => /^--mask .*group/.test(message) && !message.includes(secret),
  );
  assert.throws(() => gatewayFor(oapUrl, ['--mask', 'a*']), /matches empty text/);
  assert.throws(() => gatewayFor(oapUrl, ['--mask', 'a', '--reveal-secrets'], {}), /only one/);
});

test('a masked title cannot be guessed through OAP’s search', async () => {
  assert.equal((await list(masking, 'conversation', ',title:"ghp_a"')).status, 403);
  assert.equal((await list(revealing, 'conversation', ',title:"ghp_a"')).status, 200);
});
