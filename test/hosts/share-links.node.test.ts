import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { CONVERSATIONS, STEPS } from '../../demo/sample-oap/conversations/names.js';
import { SHARED_WIDGETS } from '../../src/gateway/share/widgets.js';
import { tokenFor } from '../support/gateway.js';
import { clickIn, htmlPage, openPage, settled } from '../support/pages.js';
import { listen } from '../support/serve-sample-oap.js';
import { assertReady, dragOver, painted, property, shows, useHost } from './host.js';

const host = useHost();
const wiki = await listen(({ url }) => {
  const frames = new URL(url).searchParams.getAll('frame');
  const sandbox = 'allow-scripts allow-same-origin';
  const markup = frames.map((src) => `<iframe src="${src}" sandbox="${sandbox}" width="600" height="400"></iframe>`);
  return new Response(htmlPage(markup.join('')), { headers: { 'content-type': 'text/html' } });
});
after(() => wiki.close());

const linkTo = (inputs, claims?) =>
  `${host.site.url}/share/${tokenFor({ service: 'Claude Code', ...inputs }, claims)}/embed`;
const WEEK = { from: 'now-7d', compare: '' };
const VIEW = { conversation: CONVERSATIONS.showcase, step: STEPS.showcase.edit };
const EXCERPT = { ...VIEW, since: STEPS.showcase.failedTest, until: STEPS.showcase.edit };
const LINKS = [
  { widget: 'agent-list', service: '*', sort: 'change' },
  { widget: 'agent-list', of: 'runtimes', ...WEEK },
  { widget: 'agent-metric-chart', metric: 'cost', by: 'runtime', lang: 'de', ...WEEK },
  { widget: 'agent-stat', metric: 'cost', from: 'now-6d/d', compare: '', 'time-zone': 'Asia/Tokyo' },
  { widget: 'agent-tokens-chart', by: 'model', types: 'output', instance: 'sample-laptop-1', ...WEEK },
  { widget: 'cache-share-gauge', ...WEEK },
  { widget: 'mcp-tool-chart', tool: 'docs/search', metric: 'average-time', ...WEEK },
  { widget: 'mcp-tool-list', ...WEEK },
  { widget: 'conversation-insights', ...VIEW },
  { widget: 'conversation-timeline', ...VIEW },
  { widget: 'conversation-transcript', ...EXCERPT },
  { widget: 'evidence-panel', ...VIEW, step: STEPS.showcase.capturedPrompt, tab: 'prompt' },
];

it('shows every widget that can be shared in a frame on another origin, from /share/ alone', async (t) => {
  assert.deepEqual(new Set(LINKS.map(({ widget }) => widget)), new Set(SHARED_WIDGETS.keys()));
  const page = await openPage(t, host.browser, 'about:blank', { width: 1900, height: 1700 });
  const requests = [];
  page.on('request', (request) => request.url().startsWith(host.site.url) && requests.push(request));
  await page.goto(`${wiki.url}/?${new URLSearchParams(LINKS.map((inputs) => ['frame', linkTo(inputs)]))}`);
  const frames = await Promise.all((await page.$$('iframe')).map((each) => each.contentFrame()));
  for (const [index, { widget }] of LINKS.entries())
    assert.deepEqual(await settled(frames[index]), [`${widget}: ready`]);
  await shows(frames[2], 'agent-metric-chart', 'Kosten');
  await shows(frames[8], 'conversation-insights', '$');
  await shows(frames[10], 'conversation-transcript', 'Excerpt');
  await shows(frames[11], 'evidence-panel', 'Digest checked');
  assert.deepEqual(page.problems, []);
  assert.deepEqual(
    requests.map((request) => new URL(request.url()).pathname).filter((path) => !path.startsWith('/share/')),
    [],
  );
  assert.doesNotMatch(requests.map((request) => request.headers().referer).join(), /eyJ/);
});

it('keeps a reader’s drag and pick within the link', async (t) => {
  const page = await openPage(t, host.browser, linkTo({ widget: 'agent-tokens-chart', from: 'now-7d' }));
  await assertReady(page, 1);
  await painted(page, 'agent-tokens-chart');
  await dragOver(page, 'agent-tokens-chart', 0.5, 0.52);
  await assertReady(page, 1);
  assert.equal(await property(page, 'agent-tokens-chart', 'from'), 'now-7d');

  await page.goto(linkTo({ widget: 'agent-list', of: 'runtimes', from: 'now-7d' }));
  await clickIn(page, 'agent-list', '[role=row]', 'sample-devbox');
  await assertReady(page, 1);
  assert.equal(await property(page, 'agent-list', 'instance'), 'sample-devbox');
});

it('refreshes a conversation, and turns into the plain page when its link expires', async (t) => {
  const page = await openPage(t, host.browser, linkTo({ widget: 'conversation-timeline', ...VIEW }));
  await assertReady(page, 1);
  const refresh = () => page.$eval('conversation-timeline', (widget) => void widget.refreshNow());
  await Promise.all([page.waitForResponse((reply) => reply.url().endsWith('/graphql')), refresh()]);
  await page.waitForNetworkIdle({ idleTime: 50 });
  await assertReady(page, 1);

  await page.goto(linkTo({ widget: 'agent-stat', from: 'now-7d' }));
  await assertReady(page, 1);
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 7_200_000 });
  await Promise.all([page.waitForNavigation(), page.$eval('agent-stat', (widget) => void widget.reload())]);
  assert.match(await page.$eval('#notice', ({ textContent }) => textContent), /has expired/);
});
