import fc from 'fast-check';
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { after, it } from 'node:test';
import { UsageError } from '../../../../src/gateway/cli/flags.js';
import { signLinks } from '../../../../src/gateway/share/command.js';
import { readShareKey } from '../../../../src/gateway/share/settings.js';
import { SHARE_ENV, startGateway, tokenFor } from '../../../support/gateway.js';
import { checkProperty } from '../../../support/property.js';
import { startSampleOap } from '../../../support/serve-sample-oap.js';
import { rawRequest } from '../requests.js';

/** Users have pasted such tokens into their wikis. Never change it. It lasts until the year 3000. */
const VERSION_1_TOKEN =
  'eyJ0eXAiOiJKV1QiLCJhbGciOiJIUzI1NiJ9.eyJ2IjoxLCJleHAiOjMyNTAzNjgwMDAwLCJpbnB1dHMiOnsid2lkZ2V0IjoiYWdlbnQtc3RhdCIsInNlcnZpY2UiOiJDbGF1ZGUgQ29kZSIsImZyb20iOiJub3ctN2QiLCJjb21wYXJlIjp0cnVlfX0.Q7GPiqbtOxag4xaPeBOdt_aM0o-LjqB95Y43o-1pQLE';
const STAT = { widget: 'agent-stat', service: 'Claude Code' };

const oap = await startSampleOap({ events: [] });
const gateway = await startGateway(oap.url, '--service', 'Claude Code');
after(() => Promise.all([gateway.close(), oap.close()]));

const open = (token: string, rest = '/embed') => rawRequest(gateway.url, `/share/${token}${rest}`);
const inputsIn = ({ text }) =>
  Object.fromEntries(new URLSearchParams(/data-fixed="(.*?)"/.exec(text)[1].replaceAll('&amp;', '&')));
const share = (query: string, flags = [], env = SHARE_ENV) =>
  signLinks(['--base', 'https://example.com/agents/', ...flags, query], env);

it('opens a version 1 token in any frame, with no referrer, and lets its address set only looks', async () => {
  const page = await open(VERSION_1_TOKEN, '/embed?service=Kiro&from=now-1y&widget=agent-list&src=x&theme=dark');
  assert.equal(page.status, 200);
  const fixed = { service: 'Claude Code', from: 'now-7d', compare: 'true', 'time-zone': 'UTC' };
  assert.deepEqual(inputsIn(page), { ...fixed, theme: 'dark' });
  assert.match(page.text, /data-widget="agent-stat"/);
  assert.equal(page.headers['referrer-policy'], 'no-referrer');
  assert.doesNotMatch(page.headers['content-security-policy'], /frame-ancestors/);
});

it('prints a link whose token is as the manual describes', async () => {
  const [link] = await share('https://x/embed?Widget=agent-stat&amp;service=Claude%20Code', ['--expires', '2 days']);
  const [, header, claims, signature] = /^https:\/\/example.com\/agents\/share\/(.+)\.(.+)\.(.+)\/embed$/.exec(link);
  const { exp, ...rest } = JSON.parse(Buffer.from(claims, 'base64url'));
  assert.deepEqual(rest, { v: 1, inputs: STAT });
  assert.ok(Math.abs(exp - Date.now() / 1000 - 172_800) < 60);
  const hmac = createHmac('sha256', SHARE_ENV.OAP_WIDGETS_SHARE_SECRET).update(`${header}.${claims}`);
  assert.equal(signature, hmac.digest('base64url'));
});

it('reads a plus as a space in a name, and as a plus in a time', async () => {
  const [link] = await share('widget=agent-stat&service=Claude+Code&from=now-1d&to=now+1d');
  assert.deepEqual(JSON.parse(Buffer.from(link.split('.').at(-2), 'base64url')).inputs, {
    ...STAT,
    from: 'now-1d',
    to: 'now+1d',
  });
  await assert.doesNotReject(share('widget=agent-stat&service=a&from=2026-09-26T18:00+02:00&to=2026-09-27'));
});

it('refuses a missing, empty or short secret, and an expiry that it cannot read', async () => {
  for (const secret of ['', ' '.repeat(40), 'x'.repeat(31)])
    assert.throws(() => readShareKey({ OAP_WIDGETS_SHARE_SECRET: secret }), /at least 32 characters/);
  await assert.rejects(share('widget=agent-stat&service=a', [], {}), /Set OAP_WIDGETS_SHARE_SECRET/);
  for (const time of ['30', '0d', '1M', 'never', '9999d'])
    await assert.rejects(share('widget=agent-stat&service=a', ['--expires', time]), /--expires takes/);
  await assert.rejects(share('widget=agent-stat&service=a&service=b'), /only once/);
});

it('refuses what cannot be shared with the same words when signing and when serving', async () => {
  const view = 'widget=conversation-transcript&service=a&conversation=c';
  const refused = {
    'widget=agent-dashboard&service=a': /cannot be shared.*agent-stat/,
    'widget=conversation-list&service=a': /cannot be shared/,
    'widget=conversation-explorer&service=a': /cannot be shared/,
    'widget=agent-stat': /needs service/,
    'widget=mcp-tool-chart&service=a': /needs tool/,
    'widget=mcp-tool-list&service=a&instance=b': /takes no instance/,
    'widget=agent-stat&service=a&instance=': /instance is empty/,
    'widget=agent-stat&service=${agent}': /template variable/,
    'widget=agent-stat&service=a&metric=nope': /It takes: tokens/,
    'widget=agent-stat&service=a&from=yesterday': /Cannot read from/,
    'widget=agent-stat&service=a&time-zone=browser': /time-zone is utc or/,
    'widget=agent-stat&service=a&prices=/prices.json': /the table itself/,
    [`${view}&untill=x`]: /takes no untill/,
    [`${view}&until=`]: /until is empty/,
    [`${view}&secrets=show`]: /takes no secrets/,
    [`${view}&src=x`]: /takes no src/,
    [view.replace('=a', '=*')]: /needs its agent/,
  };
  for (const [query, words] of Object.entries(refused)) {
    await assert.rejects(share(query), (error) => error instanceof UsageError && words.test(error.message), query);
    const page = await open(tokenFor(Object.fromEntries(new URLSearchParams(query))));
    assert.equal(page.status, 400, query);
    assert.match(page.text, words);
  }
});

it('says on a plain page or picture why a link does not open, serves it no data, and logs no token', async () => {
  const unsigned = tokenFor(STAT, { alg: 'none' }).replace(/[^.]*$/, '');
  const faults = [
    [tokenFor(STAT, { exp: 1_700_000_000 }), 410, /has expired/],
    [tokenFor(STAT, { secret: 'another' }), 403, /not valid/],
    [tokenFor(STAT, { alg: 'HS512' }), 403, /not valid/],
    [unsigned, 403, /not valid/],
    [tokenFor(STAT, { exp: undefined }), 400, /exp/],
    [tokenFor(STAT, { exp: Date.now() }), 400, /milliseconds/],
    [tokenFor(STAT, { v: 2 }), 400, /only tokens with/],
    [tokenFor({ ...STAT, service: ['a', 'b'] }), 400, /values are text/],
    [tokenFor({ ...STAT, service: 'Kiro' }), 403, /--service/],
    [tokenFor({ ...STAT, widget: 'evidence-panel', conversation: 'c' }), 403, /--allow-conversations/],
  ];
  for (const [token, status, words] of faults) {
    const page = await open(token);
    assert.deepEqual([page.status, page.text.includes('<script')], [status, false], String(words));
    assert.match(page.text, words);
    const data = await fetch(`${gateway.url}/share/${token}/oap/graphql`, { method: 'POST', body: '{}' });
    assert.equal(data.status, status);
    const picture = await open(token, '/image.svg?width=1600');
    assert.deepEqual([picture.status, picture.headers['cache-control']], [200, 'no-store']);
    assert.match(picture.headers['content-type'], /^image\/svg/);
    assert.match(picture.text, words);
  }
  assert.ok(oap.requests.every(({ query }) => /listServices/.test(query)));
  assert.ok(gateway.log.length > 0);
  assert.doesNotMatch(gateway.log.join(), /eyJ/);
});

it('opens no token with a character changed, added or removed', async () => {
  const place = fc.oneof(fc.nat(VERSION_1_TOKEN.length - 1), fc.constant(VERSION_1_TOKEN.length - 1));
  const text = fc.constantFrom('', '.', '=', '%20', ...'ABCDwxyz0123-_');
  await checkProperty(
    fc.asyncProperty(place, fc.nat(1), text, async (at, removed, added) => {
      const token = VERSION_1_TOKEN.slice(0, at) + added + VERSION_1_TOKEN.slice(at + removed);
      fc.pre(token !== VERSION_1_TOKEN);
      assert.equal((await open(token)).status, 403);
    }),
    150,
  );
});

it('lets no path that starts with /share/ reach another route', async () => {
  const up = fc.constantFrom('..', '%2e%2e', '.%2E', '..;', '%252e%252e');
  const slash = fc.constantFrom('/', '\\', '%2f', '%5c', '//');
  const start = fc.constantFrom('', 'widgets/', `${VERSION_1_TOKEN}/`, `${VERSION_1_TOKEN}/oap/`);
  const target = fc.constantFrom('embed?widget=agent-list', 'widgets/../../package.json', 'node/gateway.js');
  await checkProperty(
    fc.asyncProperty(start, fc.array(fc.tuple(up, slash), { minLength: 1, maxLength: 4 }), target, async (...parts) => {
      const { text } = await rawRequest(gateway.url, `/share/${parts.flat(2).join('')}`);
      assert.doesNotMatch(text, /data-widget="agent-list"|"dependencies"|createGateway/);
    }),
    200,
  );
});
