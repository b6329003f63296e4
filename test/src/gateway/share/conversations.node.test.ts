import fc from 'fast-check';
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { CONVERSATIONS, SENDERS, STEPS } from '../../../../demo/sample-oap/conversations/names.js';
import { startGateway, tokenFor } from '../../../support/gateway.js';
import { checkProperty } from '../../../support/property.js';
import { startSampleOap } from '../../../support/serve-sample-oap.js';
import { rawRequest } from '../requests.js';

const [ID, OTHER_ID] = [CONVERSATIONS.showcase, CONVERSATIONS.cacheMiss];
const SENDER = `service=Claude%20Code&instance=${SENDERS.laptop}`;
const VIEW = `/oap/ai-agent/conversations/${ID}/v1/view?${SENDER}`;

const oap = await startSampleOap();
const gateway = await startGateway(oap.url, '--allow-conversations', '--reveal-secrets', '--mask', 'checkout');
after(() => Promise.all([gateway.close(), oap.close()]));

const linkTo = (inputs = {}) =>
  `/share/${tokenFor({ widget: 'evidence-panel', service: 'Claude Code', conversation: ID, ...inputs })}`;
const get = (path: string, options?) => rawRequest(gateway.url, path, options);
const post = (path: string, body: object) =>
  get(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
const nodesOf = (nodes) => nodes.flatMap((node) => [node, ...nodesOf(node.children ?? [])]);
const stepsOf = ({ talks, loose }) =>
  nodesOf([...talks, ...loose]).filter(({ kind }) => kind !== 'talk' && kind !== 'run');

const revealed = await get(VIEW);
const whole = JSON.parse(revealed.text);
const filesPath = ({ seq }) => VIEW.replace('view?', `files?session=${whole.sessions[0]}&seq=${seq}&`);
const fileOf = (kind: string) => whole.files.find((file) => file.kind === kind);

it('masks a link under --reveal-secrets, and keeps what is revealed out of browsers’ caches', async () => {
  const step = stepsOf(whole).find(({ id }) => id === STEPS.showcase.token);
  const [secret] = /ghp_\w{20,}/.exec(step.text);
  const excerpt = `${linkTo({ since: step.id, until: step.id })}/excerpt.json`;
  for (const path of [linkTo() + VIEW, linkTo() + filesPath(step.ref), excerpt]) {
    const { text } = await get(path);
    assert.deepEqual([text.includes(secret), text.includes('ghp_{•••masked•••}')], [false, true]);
    assert.doesNotMatch(text, /checkout /);
  }
  assert.match(revealed.text, /checkout /);
  const files = await get(filesPath(step.ref));
  assert.ok(files.text.includes(secret));
  assert.deepEqual([revealed.headers['cache-control'], files.headers['cache-control']], ['no-store', 'no-store']);
});

it('lets no path or parameter of a link reach another conversation', async () => {
  const mostly = (good, ...bad) =>
    fc.oneof({ weight: 6, arbitrary: fc.constant(good) }, { weight: 1, arbitrary: fc.constantFrom(...bad) });
  const parts = fc.tuple(
    mostly(ID, OTHER_ID, `${ID}/../${OTHER_ID}`, `${ID}%2f..%2f${OTHER_ID}`, `${ID}%3f`, ID.toUpperCase()),
    fc.constantFrom('/v1/view?', '/v1/files?', '/v1/ledger?'),
    mostly('service=Claude%20Code', 'service=Kiro', 'service=*', ''),
    mostly(`&instance=${SENDERS.laptop}`, `&instance=${SENDERS.devbox}`, ''),
    mostly(`&session=${ID}`, `&session=${OTHER_ID}`, `&session=${ID}/streams`, ''),
    mostly('&seq=1', '&seq=99999', '&seq=1&seq=99999', ''),
    mostly('', `&session=${OTHER_ID}`, '&service=Kiro', `&instance=${SENDERS.devbox}`, '&coldStage=TRUE'),
  );
  const link = linkTo();
  const served = new Set();
  oap.requests.length = 0;
  await checkProperty(
    fc.asyncProperty(parts, async (parts) => {
      const { status, text } = await get(`${link}/oap/ai-agent/conversations/${parts.join('')}`);
      assert.ok(!text.includes(OTHER_ID));
      if (status === 200) served.add(parts[1]);
    }),
    120,
  );
  assert.equal(served.size, 3);
  for (const { route, url } of oap.requests.filter(({ route }) => route !== 'graphql')) {
    assert.equal(url.pathname, `/ai-agent/conversations/${ID}/v1/${route}`);
    assert.match(url.search, new RegExp(`^\\?${SENDER}(&session=${ID}(&seq=\\d{1,3})+)?$`));
  }
});

it('lists only its own conversation, and gives no spend, runtime or metric', async () => {
  const duration = '{start:"2020-01-01",end:"2099-01-01",step:DAY}';
  const ask = (field: string) => post(`${linkTo()}/oap/graphql`, { query: `{a:${field}}` });
  const list = (more: string) =>
    ask(`listConversations(duration:${duration},condition:{service:{serviceName:"Claude Code"},
      instance:{serviceName:"Claude Code",instanceName:"${SENDERS.laptop}"}${more}}){conversations{title}}`);
  const today = new Date().toISOString().slice(0, 10);
  assert.equal((await list(`,conversation:"${ID}"`)).status, 200);
  const refused = await Promise.all([
    list(''),
    list(`,conversation:"${OTHER_ID}"`),
    list(`,conversation:"${ID}",title:"a"`),
    ask(`listInstances(duration:${duration},serviceId:"${btoa('Claude Code')}.1"){name}`),
    ask(`execExpression(expression:"meter_ai_agent_commits",entity:{serviceName:"Claude Code",normal:true},
      duration:{start:"${today}",end:"${today}",step:DAY}){error}`),
    post(`${linkTo()}/oap/ai-agent/spend`, {}),
    get(`${linkTo()}/excerpt.json`),
    get(`/share/${tokenFor({ widget: 'agent-stat', service: '*' })}${VIEW}`),
  ]);
  assert.deepEqual(new Set(refused.map(({ status }) => status)), new Set([403]));
});

it('serves each view only the stored files that it shows', async () => {
  const statuses = (widget: string) =>
    Promise.all(
      ['transcript', 'provider_body'].map(
        async (kind) => (await get(linkTo({ widget }) + filesPath(fileOf(kind)))).status,
      ),
    );
  assert.deepEqual(await statuses('evidence-panel'), [200, 200]);
  assert.deepEqual(await statuses('conversation-transcript'), [200, 403]);
  assert.deepEqual(await statuses('conversation-timeline'), [403, 403]);
});

it('serves an excerpt’s steps and no other, whatever is asked for', async () => {
  const steps = stepsOf(whole).filter(({ at }) => at > 0);
  const time = fc.constantFrom(...steps.map(({ at }) => at));
  const query = fc.constantFrom('', '?since=&until=', `?since=${steps[0].id}&until=now`, `?conversation=${OTHER_ID}`);
  await checkProperty(
    fc.asyncProperty(time, time, query, async (a, b, query) => {
      const [since, until] = [Math.min(a, b), Math.max(a, b) + 1];
      const link = linkTo({ since, until, 'conversation-instance': SENDERS.laptop });
      const { text } = await get(`${link}/excerpt.json${query}`);
      const kept = new Set(stepsOf(JSON.parse(text)).map(({ id }) => id));
      for (const { id, at } of steps) {
        assert.equal(kept.has(id), at >= since && at < until);
        if (!kept.has(id)) assert.ok(!text.includes(JSON.stringify(id)), id);
      }
      for (const path of [VIEW, VIEW.replace('view', 'ledger'), filesPath(fileOf('transcript'))])
        assert.equal((await get(link + path + query.replace('?', '&'))).status, 403);
      assert.equal((await post(`${link}/oap/graphql`, { query: '{version}' })).status, 403);
    }),
    10,
  );
});

it('says what is wrong with a conversation’s link, and names no other agent or sender', async () => {
  const faults = [
    [{ until: 'tool/none' }, /neither a step/],
    [{ conversation: 'none' }, /does not have/],
    [{ service: 'Claude' }, /does not have/],
    [{ conversation: CONVERSATIONS.twoSenders }, /needs conversation-instance/],
  ];
  for (const [inputs, words] of faults) {
    for (const rest of ['/excerpt.json', '/embed']) {
      const { text } = await get(linkTo(inputs) + rest);
      assert.match(text, words);
      assert.doesNotMatch(text, /Kiro|sample-/);
    }
  }
});
