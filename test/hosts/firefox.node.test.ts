import { describe, it } from 'node:test';
import puppeteer from 'puppeteer-core';
import which from 'which';
import {
  assertReady,
  CORE_WIDGETS,
  coreFlows,
  EVERY_WIDGET,
  INPUTS,
  painted,
  skipWithout,
  useHost,
  visitEveryWidget,
} from './host.js';

/** On top of Puppeteer's own, so that Firefox calls nobody by itself. */
const OFFLINE_PREFERENCES = {
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.remote.enabled': false,
  'browser.topsites.contile.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'messaging-system.rsexperimentloader.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
};

const launch = async () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: await which('firefox-esr'),
    extraPrefsFirefox: OFFLINE_PREFERENCES,
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    timeout: 120_000,
  });

describe('in Firefox', { skip: skipWithout('firefox-esr') }, () => {
  const host = useHost({ launch });

  it('runs the core flows', async (t) => {
    await coreFlows(await host.show(t, CORE_WIDGETS));
  });

  it('shows every widget', async (t) => {
    await visitEveryWidget(await host.show(t, EVERY_WIDGET));
  });

  it('runs the iframe page', async (t) => {
    const src = `/embed?${new URLSearchParams({ widget: 'conversation-timeline', ...INPUTS })}`;
    const page = await host.show(t, `<iframe src="${src}" width="900" height="500"></iframe>`, { head: '' });
    const frame = await (await page.$('iframe')).contentFrame();
    await assertReady(frame, 1);
    await painted(frame, 'conversation-timeline');
  });
});
