import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { ask, durationOf } from './ask.js';
import { firstWith } from './read-only.js';
import { openWidgetPage } from './widget-page.js';

const DAY_MS = 86_400_000;
const QUIET_MS = 15 * 60_000;
const LIST = `query ($c: ConversationListCondition!, $d: Duration!) {
  listConversations(condition: $c, duration: $d) { conversations { conversation serviceInstanceName steps to } }
}`;

/** The latest conversation that has gone quiet: one that still grows would differ between two reads. */
function quietConversation({ url, zone, nowMs, agents }) {
  const d = durationOf(zone, 'SECOND', nowMs - 30 * DAY_MS, nowMs);
  return firstWith(agents, async (service) => {
    const { listConversations } = await ask(url, LIST, { c: { service: { serviceName: service } }, d });
    const row = listConversations.conversations.find(({ to, steps }) => steps > 0 && to < nowMs - QUIET_MS);
    return row && { service, ...row };
  });
}

export async function checkConversations(context, server) {
  const row = await quietConversation(server);
  if (!row) return context.skip('no conversation of the last 30 days has gone quiet');
  const { service, conversation, serviceInstanceName: instance } = row;
  const get = (route, id, query = {}) =>
    fetch(
      `${server.url}/ai-agent/conversations/${encodeURIComponent(id)}/v1/${route}?${new URLSearchParams({ service, instance, ...query })}`,
    );

  const view = await get('view', conversation);
  assert.equal(view.status, 200);
  const document = await view.json().catch(() => assert.fail('The document is not JSON.'));
  await context.test('the view route gives an asz.view 1.x document, as listed', () => {
    assert.match(view.headers.get('content-type'), /^application\/vnd\.skywalking\.asz\.view\+json/);
    assert.match(`${document.format} ${document.version}`, /^asz\.view 1\./);
    assert.equal(document.summary.steps, row.steps);
  });

  await context.test('an unknown conversation is a 404 problem', async () => {
    const response = await get('view', 'no-such-conversation');
    assert.equal(response.status, 404);
    assert.match(response.headers.get('content-type'), /^application\/problem\+json/);
  });

  const file = document.files.find(({ format }) => format === 'sd');
  await context.test('the files route frames a file that has its digest', { skip: !file && 'no file' }, async () => {
    const session = document.sessions.find((name) => file.file.startsWith(`${name}/`));
    const body = Buffer.from(await (await get('files', conversation, { session, seq: file.seq })).arrayBuffer());
    const start = body.indexOf('\n') + 1;
    const naming = JSON.parse(body.toString('utf8', 0, start));
    assert.deepEqual([naming.seq, naming.digest], [file.seq, file.digest]);
    const digest = createHash('sha256')
      .update(body.subarray(start, start + naming.bytes))
      .digest('hex');
    assert.equal(digest, naming.served_digest ?? naming.digest);
  });

  const show = await openWidgetPage(context, server.url, ['--allow-conversations']);
  await context.test('conversation-list has it', async () => {
    const { rows } = (await show('conversation-list', { service, instance, from: row.to - 60_000 })).data;
    assert.ok(rows.some((listed) => listed.conversation === conversation));
  });
  for (const tag of ['conversation-timeline', 'conversation-transcript']) {
    await context.test(`${tag} reads all its steps`, async () => {
      const { status, data } = await show(tag, { service, conversation, 'conversation-instance': instance });
      assert.deepEqual([status, data.steps], ['ready', document.summary.steps]);
    });
  }
}
