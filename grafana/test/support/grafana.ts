// A browser on the stand-in for Grafana, with the real gateway and a sample OAP behind its proxy.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe } from 'node:test';
import { startGateway } from '../../../test/support/gateway.js';
import { launchChromium } from '../../../test/support/launch.js';
import { openPage } from '../../../test/support/pages.js';
import { startSampleOap } from '../../../test/support/serve-sample-oap.js';
import { until } from '../../../test/support/wait.js';
import { RELEASES } from './bundle-host.js';
import { startGrafana } from './server.js';

export const PLUGIN = 'grafana/dist/oapagent-widgets-app';
export const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

const REACT = { '12.4': /^18\./, '13.2': /^19\./ };

/** Runs `tests(site)` on each release. `oapOptions()` gives the sample backend's options. */
export function onEachRelease(title: string, oapOptions: () => object, tests: (site) => void) {
  for (const release of Object.keys(RELEASES).filter((each) => each === (process.env.GRAFANA_RELEASE ?? each))) {
    describe(`${title}, on Grafana ${release}`, () => {
      const site = {
        release,
        /** Opens a page: see test/host/main.tsx for `setup`. */
        async open(t, setup, { search = '', width = 1400, height = 1000 } = {}) {
          Object.assign(site.grafana, { setup, proxied: [] });
          const page = await openPage(t, site.browser, `${site.grafana.url}/d${search}`, { width, height });
          // The console names only the status.
          page.on('response', (reply) => reply.status() >= 500 && page.problems.push(reply.url()));
          assert.match(await (await page.waitForFunction('window.reactVersion')).jsonValue(), REACT[release]);
          return page;
        },
      } as any;
      before(async () => {
        site.backend = await startSampleOap(oapOptions());
        site.gateway = await startGateway(site.backend.url, '--allow-conversations', '--cache-mb', '0');
        [site.grafana, site.browser] = await Promise.all([startGrafana(release), launchChromium()]);
        site.grafana.dataSources.gateway = { url: `${site.gateway.url}/oap` };
      });
      after(() => Promise.all([site.browser, site.grafana, site.gateway, site.backend].map((each) => each?.close())));
      tests(site);
    });
  }
}

/** A dashboard with two panels in a row. Each is a panel's options, or `'native'` for one of Grafana's own charts. */
export const dashboardOf = (panels, { variables = [], ...settings } = {}) => ({
  time: { from: 'now-24h', to: 'now' },
  templating: { list: variables },
  panels: panels.map((options, index) => ({
    id: index + 1,
    title: `Panel ${index + 1}`,
    gridPos: { x: 12 * (index % 2), y: 11 * Math.floor(index / 2), w: 12, h: 11 },
    ...(options === 'native' ? { type: 'native' } : { type: 'oapagent-widgets-panel', options }),
  })),
  ...settings,
});

export const queryVariable = (name: string, query: unknown, more = {}) => ({
  type: 'query',
  name,
  datasource: { uid: 'gateway' },
  query,
  ...more,
});

/** The selector of the widget in a panel. */
export const widgetIn = (id: number) => `[data-viz-panel-key="panel-${id}"] div[lang] > *`;

/** Waits until `read`, run in the page, gives `expected`. */
export async function becomes(page, read, expected, ...args) {
  let seen;
  const matches = async () => {
    seen = await page.evaluate(read, ...args).catch((error) => error.message);
    return JSON.stringify(seen) === JSON.stringify(expected);
  };
  await until(
    matches,
    () => `${JSON.stringify(expected)}, but ${read} gives ${JSON.stringify(seen)}. ${page.problems}`,
    {
      intervalMs: 40,
    },
  );
}

/** Waits until a JavaScript expression on `widget`, the one in panel `id`, gives `expected`. */
export const widgetGives = (page, id: number, expression: string, expected) =>
  becomes(page, `((widget) => ${expression})(document.querySelector('${widgetIn(id)}'))`, expected);

export const TOTAL = 'widget.data.series.reduce((sum, { total }) => sum + total, 0)';

export const variableBecomes = (page, name: string, expected) =>
  becomes(page, (name) => scene.state.$variables.getByName(name).state.value, expected, name);

export const optionsBecome = (page, name: string, expected: string[]) =>
  becomes(
    page,
    (name) => scene.state.$variables.getByName(name).state.options.map(({ value }) => value),
    expected,
    name,
  );

/** As Grafana's own picker does. */
export const choose = (page, name: string, value) =>
  page.evaluate((name, value) => scene.state.$variables.getByName(name).changeValueTo(value), name, value);

/** Clicks what has `text` in it, among those that `selector` finds in the widget of panel `id`. */
export async function clickInPanel(page, id: number, selector: string, text: string) {
  const found = await page.waitForFunction(
    (widget, selector, text) =>
      [...(document.querySelector(widget)?.shadowRoot.querySelectorAll(selector) ?? [])].find(({ textContent }) =>
        textContent.includes(text),
      ),
    { polling: 50 },
    widgetIn(id),
    selector,
    text,
  );
  await found.click();
}

/** Opens a Grafana picker, and gives the options that it lists once `expected` is among them. */
export async function openPicker(page, selector: string, expected: string): Promise<string[]> {
  await page.locator(selector).click();
  const listed = await page.waitForFunction(
    (expected) => {
      const texts = [...document.querySelectorAll('[role=option]')].map(({ textContent }) => textContent);
      return texts.includes(expected) && texts;
    },
    { polling: 50 },
    expected,
  );
  return listed.jsonValue();
}

/** Chooses in a Grafana picker with the mouse, and gives all that it offered. */
export async function pickOption(page, selector: string, text: string): Promise<string[]> {
  const offered = await openPicker(page, selector, text);
  await (await page.$$('[role=option]'))[offered.indexOf(text)].click();
  return offered;
}
