import assert from 'node:assert/strict';
import { it } from 'node:test';
import { startGateway } from '../../test/support/gateway.js';
import { listen } from '../../test/support/serve-sample-oap.js';
import {
  becomes,
  choose,
  dashboardOf,
  onEachRelease,
  optionsBecome,
  pickOption,
  queryVariable,
  TOTAL,
  variableBecomes,
  widgetGives,
} from './support/grafana.js';
import { screenshot } from './support/screenshots.js';
import { world } from './support/world.js';

const AGENT = queryVariable('agent', { kind: 'agents' }, { includeAll: true, current: { value: 'Alpha' } });
const editorOf = (path: string) => `[id="${path}"]`;
const clickRadio = (page, label: string) => page.locator(`aside ::-p-aria([name="${label}"][role="radio"])`).click();
const shownOptions = () => [...document.querySelectorAll('[data-option]')].map(({ dataset }) => dataset.option);

onEachRelease('The editors and the data source', world, (site) => {
  it('builds a panel from nothing with its option editors', async (t) => {
    site.grafana.dataSources.other = site.grafana.dataSources.gateway;
    const setup = {
      dashboard: dashboardOf([{}], { variables: [AGENT] }),
      editor: 'panel',
      dataSources: ['gateway', 'other'],
    };
    const page = await site.open(t, setup, { height: 1200 });
    await widgetGives(page, 1, TOTAL, 3120);

    assert.deepEqual(await pickOption(page, editorOf('service'), 'Alpha'), ['$agent', 'Alpha', 'Beta, Inc.']);
    await widgetGives(page, 1, TOTAL, 120);
    await pickOption(page, editorOf('attributes.agent-tokens-chart.by'), 'Runtime');
    await widgetGives(page, 1, 'widget.data.series.map(({ name }) => name).sort()', ['laptop', 'server']);
    await pickOption(page, editorOf('attributes.agent-tokens-chart.types'), 'Output');
    await page.keyboard.press('Escape');
    await widgetGives(page, 1, TOTAL, 20);
    await screenshot(page, `${site.release}-options`);

    await pickOption(page, editorOf('widget'), 'One figure');
    await becomes(page, shownOptions, [
      'widget',
      'attributes.agent-stat.metric',
      'datasource',
      'service',
      'instance',
      'compare',
      'prices',
      'coldStage',
    ]);
    await page.click('[data-option=compare] input + label');
    await widgetGives(page, 1, '[widget.data.value, widget.data.previous]', [120, 7]);
    assert.deepEqual(await pickOption(page, editorOf('instance'), 'server'), ['$agent', 'laptop', 'server']);
    await widgetGives(page, 1, 'widget.data.value', 20);

    // The server's 20 tokens are output, here at half a dollar each.
    await pickOption(page, editorOf('attributes.agent-stat.metric'), 'Cost');
    const prices = { models: [{ model: 'model-a', per_million: { in: 1000, out: 500_000 } }] };
    await page.locator(editorOf('prices')).fill(JSON.stringify(prices));
    await widgetGives(page, 1, 'widget.data.value', 10);
    await page.click('[data-option=instance] svg[role=button]');

    // The laptop has more tokens, and the server the greater cost.
    const names = 'widget.data.rows.map(({ name }) => name)';
    await pickOption(page, editorOf('widget'), 'Agents or runtimes');
    await pickOption(page, editorOf('attributes.agent-list.of'), 'Runtimes');
    await widgetGives(page, 1, names, ['laptop', 'server']);
    await pickOption(page, editorOf('attributes.agent-list.sort'), 'Cost');
    await widgetGives(page, 1, names, ['server', 'laptop']);
    await page.click('[data-option=service] svg[role=button]');
    await widgetGives(page, 1, names, ['server', 'ci', 'laptop']);
    await pickOption(page, editorOf('service'), 'Alpha');

    await pickOption(page, editorOf('widget'), 'One MCP tool over time');
    await pickOption(page, editorOf('tool'), 'docs/search');
    await pickOption(page, editorOf('datasource'), 'Source other');
    await widgetGives(page, 1, `[widget.endpoint, ${TOTAL}]`, [
      `${site.grafana.url}/api/datasources/proxy/uid/other`,
      2,
    ]);

    await pickOption(page, editorOf('widget'), 'Conversation transcript');
    await page.locator(editorOf('conversation')).fill('c1');
    await clickRadio(page, 'Messages');
    await widgetGives(page, 1, '[widget.data.matches, widget.secrets]', [4, 'mask']);
    await page.locator(editorOf('since')).fill('input-1');
    await widgetGives(page, 1, 'widget.data.matches', 2);
    await page.locator(editorOf('until')).fill('input-1');
    await widgetGives(page, 1, 'widget.data.matches', 1);
    assert.deepEqual(page.problems, []);
  });

  it('feeds variables with agents, runtimes and tools, from its variable editor', async (t) => {
    const dashboard = dashboardOf([], { variables: [AGENT, queryVariable('names', '')] });
    const page = await site.open(t, { dashboard, editor: 'variable' });
    await optionsBecome(page, 'names', ['Alpha', 'Beta, Inc.']);
    await clickRadio(page, 'Runtimes');
    await optionsBecome(page, 'names', ['ci', 'laptop', 'server']);
    await pickOption(page, editorOf('oap-variable-agent'), '$agent');
    await optionsBecome(page, 'names', ['laptop', 'server']);
    await clickRadio(page, 'MCP tools');
    await optionsBecome(page, 'names', ['docs/search', 'docs/read']);
    await choose(page, 'agent', 'Beta, Inc.');
    await variableBecomes(page, 'names', 'git/log');
    assert.deepEqual(page.problems, []);
  });

  it('saves its settings where Grafana’s proxy reads them, and "Save & test" names each cause', async (t) => {
    const { gateway, backend, grafana } = site;
    const gone = await listen(() => new Response());
    await gone.close();
    const login = await listen(async (request) =>
      request.headers.get('X-Token') === 'right'
        ? fetch(gateway.url + new URL(request.url).pathname, {
            method: 'POST',
            headers: { 'content-type': 'application/json', 'accept-encoding': 'identity' },
            body: await request.text(),
          })
        : new Response('', { status: 401 }),
    );
    const silent = await listen(() => new Promise(() => {}));
    const [metricsOnly, noOap, notOap] = await Promise.all(
      [backend.url, gone.url, `${backend.url}/wrong`].map((oap) => startGateway(oap)),
    );
    t.after(() => Promise.all([login, silent, metricsOnly, noOap, notOap].map((server) => server.close())));
    const cases = {
      open: [
        { url: `${gateway.url}/oap` },
        /^success: Connected. OAP has 2 agents. Conversations are on. By default every Viewer/,
      ],
      closed: [{ url: `${metricsOnly.url}/oap` }, /^success: .* The gateway does not serve conversations/],
      token: [{ url: `${login.url}/oap`, headers: { 'X-Token': 'right' } }, /^success/],
      'bad-token': [{ url: `${login.url}/oap`, headers: { 'X-Token': 'wrong' } }, /^error: .*Check the secret header/],
      root: [{ url: gateway.url }, /^error: .*Add \/oap to the URL/],
      path: [{ url: `${gateway.url}/api` }, /^error: Nothing is at this URL/],
      host: [{ url: `${gateway.url}/oap`, headers: { host: 'gateway:8128' } }, /^error: .*--allow-host/],
      'no-gateway': [{ url: `${gone.url}/oap` }, /^error: Grafana’s server cannot connect/],
      silent: [{ url: silent.url, headerTimeoutMs: 50 }, /^error: Grafana’s server got no answer/],
      'no-oap': [{ url: `${noOap.url}/oap` }, /^error: .*Check that OAP is running/],
      'not-oap': [{ url: `${notOap.url}/oap` }, /^error: The gateway’s --oap does not lead to OAP/],
    };
    for (const [uid, [source]] of Object.entries(cases)) grafana.dataSources[uid] = source;
    const page = await site.open(t, {
      dashboard: dashboardOf([]),
      editor: 'settings',
      dataSources: Object.keys(cases),
    });
    for (const [uid, [, expected]] of Object.entries(cases)) {
      const { status, message } = await page.evaluate(
        async (uid) => (await getDataSourceSrv().get(uid)).testDatasource(),
        uid,
      );
      assert.match(`${status}: ${message}`, expected, uid);
    }

    await page.type('#oap-url', ' http://gateway:8128/oap');
    await page.type('#oap-header-name', 'X-Token');
    await page.type('#oap-header-value', 'right');
    assert.deepEqual(await page.evaluate('savedSettings'), {
      url: 'http://gateway:8128/oap',
      access: 'proxy',
      jsonData: { httpHeaderName1: 'X-Token' },
      secureJsonData: { httpHeaderValue1: 'right' },
      secureJsonFields: {},
    });
    assert.match(await page.$eval('aside', ({ textContent }) => textContent), /--allow-conversations.*every Viewer/);
    await screenshot(page, `${site.release}-settings`);
  });
});
