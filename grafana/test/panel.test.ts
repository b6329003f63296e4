import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertSavesImage } from '../../test/hosts/host.js';
import { tokenEvents } from '../../test/support/sample-oap.js';
import { pause, until } from '../../test/support/wait.js';
import {
  becomes,
  choose,
  clickInPanel,
  dashboardOf,
  onEachRelease,
  queryVariable,
  TOTAL,
  variableBecomes,
  widgetGives,
  widgetIn,
} from './support/grafana.js';
import { ago, conversationOf, HOUR_MS, world } from './support/world.js';

const AGENT = queryVariable('agent', { kind: 'agents' }, { includeAll: true, current: { value: 'Alpha' } });
const CHART = { widget: 'agent-tokens-chart', service: '$agent' };
const REFRESH = '[data-testid="data-testid RefreshPicker run button"]';

const setRange = (page, state) => page.evaluate((state) => locationService.partial(state), state);
const plotBox = (page, id: number) =>
  page.$eval(widgetIn(id), (chart) => chart.shadowRoot.querySelector('.plot-area').getBoundingClientRect().toJSON());
const downloads = ({ proxied }) => proxied.filter(({ path }) => path.includes('/v1/view')).length;

/** Notes every frame in which the widget shows a waiting message in place of its content. */
const watchForFlashes = (page, id: number) =>
  page.$eval(widgetIn(id), (widget) => {
    window.flashes = [];
    widget.addEventListener('oap-status', ({ detail }) => detail.status === 'ready' || flashes.push(detail.status));
    new MutationObserver(() => widget.shadowRoot.querySelector('.message') && flashes.push('message')).observe(
      widget.shadowRoot,
      { childList: true, subtree: true },
    );
    new MutationObserver(() => widget.isConnected || flashes.push('replaced')).observe(document, {
      childList: true,
      subtree: true,
    });
  });

onEachRelease('The panel', world, (site) => {
  it('has one frame and one title, and follows the range, zone, theme and language', async (t) => {
    const dashboard = dashboardOf([CHART], { variables: [AGENT], timezone: 'Asia/Tokyo', weekStart: 'saturday' });
    const page = await site.open(t, { dashboard, language: 'de-DE' });
    await widgetGives(page, 1, TOTAL, 120);
    const frame = `getComputedStyle(widget.shadowRoot.querySelector('.frame'))`;
    await widgetGives(page, 1, `[${frame}.borderTopWidth, widget.shadowRoot.querySelector('.heading')]`, ['0px', null]);
    await widgetGives(page, 1, `widget.shadowRoot.querySelector('.legend').textContent.includes('Eingabe')`, true);
    assert.equal(await page.$eval('[data-viz-panel-key] h2', ({ textContent }) => textContent), 'Panel 1');

    await widgetGives(page, 1, `${frame}.colorScheme`, 'dark');
    await page.evaluate(() => setTheme('light'));
    await widgetGives(page, 1, `[${frame}.colorScheme, ${frame}.backgroundColor]`, ['light', 'rgba(0, 0, 0, 0)']);
    await assertSavesImage(page, widgetIn(1));

    await setRange(page, { from: 'now-2d', to: 'now' });
    await widgetGives(page, 1, TOTAL, 127);
    // Midnight in Tokyo is 15:00 UTC, and the backend's hours start at half past.
    await setRange(page, { from: 'now-1d/d', to: 'now-1d/d' });
    await widgetGives(page, 1, 'new Date(widget.data.range.fromMs).toISOString().slice(11, 16)', '14:30');
    // The widgets' own weeks start on Monday. This dashboard's start on Saturday, which is Friday 15:00 UTC.
    await setRange(page, { from: 'now-1w/w', to: 'now-1w/w' });
    const dayAndTime = `[widget.from, widget.to].map((ms) => new Date(+ms).toUTCString().replace(/, .{11}/, ''))`;
    await widgetGives(page, 1, dayAndTime, ['Fri 15:00:00 GMT', 'Fri 15:00:00 GMT']);
    assert.deepEqual(page.problems, []);
  });

  it('follows variables, says what is wrong with one, and sets one on a pick', async (t) => {
    const runtime = queryVariable(
      'runtime',
      { kind: 'runtimes', agent: '$agent' },
      { includeAll: true, isMulti: true, current: { value: ['$__all'] } },
    );
    const inputs = { service: '$agent', instance: '${runtime}' };
    const panels = [
      { ...CHART, ...inputs },
      { widget: 'agent-list', ...inputs },
      { ...CHART, service: '$typo' },
    ];
    const dashboard = dashboardOf([...panels, panels[0]], { variables: [AGENT, runtime] });
    dashboard.panels[3].repeatedFor = { name: 'runtime', value: 'laptop', text: 'laptop' };
    const page = await site.open(t, { dashboard });
    const alerts = () =>
      [...document.querySelectorAll('[data-viz-panel-key] [role=alert]')].map(({ textContent }) => textContent);
    const missing = 'This dashboard has no variable $typo. Add it, or change the option.';
    await widgetGives(page, 1, TOTAL, 120);
    await choose(page, 'runtime', ['laptop', 'server']);
    const several = '$runtime holds 2 values. Choose one or All, or repeat the panel by $runtime.';
    await becomes(page, alerts, [several, several, missing]);
    await widgetGives(page, 4, TOTAL, 100);
    await choose(page, 'runtime', ['server']);
    await widgetGives(page, 1, TOTAL, 20);

    await clickInPanel(page, 2, '[role=gridcell]', 'Beta, Inc.');
    await variableBecomes(page, 'agent', 'Beta, Inc.');
    await variableBecomes(page, 'runtime', ['$__all']);
    await widgetGives(page, 1, TOTAL, 3000);
    assert.equal(new URL(page.url()).searchParams.get('var-agent'), 'Beta, Inc.');
    await choose(page, 'agent', '$__all');
    await widgetGives(page, 1, TOTAL, 3120);
    assert.deepEqual(page.problems, []);
  });

  it('shares its crosshair with Grafana’s own chart, and a drag sets the dashboard’s range', async (t) => {
    const toMs = Math.floor(Date.now() / HOUR_MS) * HOUR_MS - HOUR_MS / 2;
    const fromMs = toMs - 20 * HOUR_MS;
    const time = { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() };
    const dashboard = dashboardOf([CHART, 'native', CHART], { variables: [AGENT], time, graphTooltip: 1 });
    const page = await site.open(t, { dashboard });
    for (const id of [1, 3]) await widgetGives(page, id, 'widget.status', 'ready');
    const ours = `Math.round(parseFloat(widget.shadowRoot.querySelector('.plot-cursor')?.style.left) / widget.shadowRoot.querySelector('.plot-area').offsetWidth * 40)`;
    const grafanas = () => {
      const [area, line] = ['.u-over', '.u-cursor-x'].map((name) =>
        document.querySelector(name).getBoundingClientRect(),
      );
      return line.left > area.left ? Math.round(((line.left - area.left) / area.width) * 40) : null;
    };
    const { x, y, width } = await plotBox(page, 1);
    await page.mouse.move(x + 0.27 * width, y + 20);
    // The sixth hour of twenty has its middle at 11/40.
    await becomes(page, grafanas, 11);
    await widgetGives(page, 3, ours, 11);
    await page.mouse.move(x, 5);
    await becomes(page, grafanas, null);
    await widgetGives(page, 3, ours, null);
    const native = await (await page.$('.u-over')).boundingBox();
    await page.mouse.move(native.x + 0.75 * native.width, native.y + 20);
    await widgetGives(page, 1, ours, 30);

    await page.evaluate(() => scene.state.$behaviors[0].setState({ sync: 0 }));
    await page.mouse.move(x + 0.52 * width, y + 20);
    await widgetGives(page, 1, ours, 21);
    assert.notEqual(await page.evaluate(grafanas), 21, 'nothing is shared when the dashboard says so');

    await page.mouse.down();
    await page.mouse.move(x + 0.72 * width, y + 20, { steps: 3 });
    await page.mouse.up();
    const dragged = [fromMs + 10 * HOUR_MS, fromMs + 15 * HOUR_MS];
    await becomes(page, () => ['from', 'to'].map((edge) => +scene.state.$timeRange.state.value[edge]), dragged);
    await widgetGives(page, 3, '[+widget.from, +widget.to]', dragged);
    assert.deepEqual(page.problems, []);
  });

  it('gives the dashboard a range that is chosen in a widget, and keeps a relative one relative', async (t) => {
    const dashboard = dashboardOf([CHART, { ...CHART, widget: 'oap-controls' }], { variables: [AGENT] });
    const page = await site.open(t, { dashboard });
    const dashboardRange = () => ['from', 'to'].map((edge) => scene.state.$timeRange.state[edge]);
    await widgetGives(page, 2, 'widget.status', 'ready');
    await page.select(`${widgetIn(2)} >>> #range`, 'now-3d');
    await becomes(page, dashboardRange, ['now-3d', 'now']);
    await widgetGives(page, 1, TOTAL, 127);
    await setRange(page, { from: 'now-24h' });
    await widgetGives(page, 2, 'widget.from', 'now-24h');
    assert.deepEqual(page.problems, []);
  });

  it('shares one download and one selection between conversation panels, and closes with its agent', async (t) => {
    const inputs = { service: '$agent', conversation: '$conversation' };
    const panels = ['conversation-list', 'conversation-transcript', 'conversation-timeline', 'evidence-panel'];
    const variables = [AGENT, { type: 'textbox', name: 'conversation', query: '' }];
    const page = await site.open(t, {
      dashboard: dashboardOf(
        panels.map((widget) => ({ widget, ...inputs })),
        { variables },
      ),
    });
    await clickInPanel(page, 1, '[role=gridcell]', 'Mend the build');
    await variableBecomes(page, 'conversation', 'c1');
    for (const id of [2, 3, 4]) await widgetGives(page, id, '[widget.status, widget.data?.steps]', ['ready', 6]);
    await page.$eval(widgetIn(3), (timeline) => timeline.shadowRoot.querySelector('[role=application]').focus());
    await page.keyboard.press('ArrowRight');
    for (const id of [2, 3, 4]) await widgetGives(page, id, 'widget.step', 'input-0');
    assert.equal(downloads(site.grafana), 1);

    await watchForFlashes(page, 2);
    const asked = site.grafana.proxied.length;
    await page.click(REFRESH);
    await until(() => site.grafana.proxied.length > asked);
    await pause(500);
    assert.equal(downloads(site.grafana), 1, 'a refresh does not download what has not changed');
    site.backend.oap.putConversation(conversationOf(3));
    t.after(() => site.backend.oap.putConversation(conversationOf(2)));
    await page.click(REFRESH);
    for (const id of [2, 3, 4]) await widgetGives(page, id, '[widget.data?.steps, widget.step]', [9, 'input-0']);
    assert.equal(downloads(site.grafana), 2);
    assert.deepEqual(await page.evaluate('flashes'), []);

    await choose(page, 'agent', 'Beta, Inc.');
    await variableBecomes(page, 'conversation', '');
    await widgetGives(page, 2, 'widget.status', 'idle');
    assert.deepEqual(page.problems, []);
  });

  it('opens a document that OAP takes longer to start than the proxy waits for headers', async (t) => {
    const headerTimeoutMs = 2500;
    const { grafana, backend } = site;
    grafana.dataSources.impatient = { ...grafana.dataSources.gateway, headerTimeoutMs };
    backend.oap.fault = { name: 'silent', route: 'view', times: 1 };
    const panel = {
      widget: 'conversation-timeline',
      service: 'Alpha',
      conversation: 'c1',
      conversationInstance: 'laptop',
    };
    const page = await site.open(t, { dashboard: dashboardOf([panel]), dataSources: ['impatient'] });
    await until(() => downloads(grafana) === 1);
    await until(() => backend.requests.at(-1).route === 'view');
    // The gateway answers early after half of Grafana's 30 seconds. The proxy's limit is shortened, and those are skipped.
    const realNow = performance.now.bind(performance);
    t.mock.method(performance, 'now', () => realNow() + 15_000);
    const lateMs = performance.now() + headerTimeoutMs;
    await page.click(REFRESH);
    await until(() => performance.now() > lateMs);
    backend.oap.resume();
    await widgetGives(page, 1, '[widget.status, widget.data?.steps]', ['ready', 6]);
    assert.equal(downloads(grafana), 1, 'neither the proxy nor a refresh ended the first request');
  });

  it('refreshes without a flash, also after the session has lapsed, and stays calm on a live dashboard', async (t) => {
    const { grafana, backend } = site;
    const page = await site.open(t, {
      dashboard: dashboardOf([CHART, { ...CHART, widget: 'agent-stat' }], { variables: [AGENT] }),
    });
    await widgetGives(page, 1, `[widget.status, ${TOTAL}]`, ['ready', 120]);
    await watchForFlashes(page, 1);
    backend.oap.addEvents(tokenEvents(ago(1, 'Alpha', { instance: 'laptop' }), { input: 5 }));
    Object.assign(grafana, { isSessionLapsed: true, renewals: 0 });
    await page.click(REFRESH);
    await widgetGives(page, 1, TOTAL, 125);
    await widgetGives(page, 2, 'widget.data.value', 125);
    assert.deepEqual(await page.evaluate('flashes'), []);
    assert.equal(grafana.renewals, 1);
    assert.deepEqual([...new Set(grafana.proxied.map(({ headers }) => headers['x-grafana-org-id']))], ['7']);

    grafana.proxied = [];
    await page.evaluate(async () => {
      const timer = scene.state.$behaviors[1];
      timer.enable();
      for (let tick = 0; tick < 15; tick++) await new Promise((resolve) => setTimeout(resolve, 100));
      timer.disable();
    });
    assert.ok(grafana.proxied.length <= 5, `${grafana.proxied.length} requests in fifteen ticks`);
  });
});
