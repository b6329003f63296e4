import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { launchChromium } from '../support/launch.js';
import { listen } from '../support/serve-sample-oap.js';

const GATEWAY_COMMAND = join(import.meta.dirname, '../../dist/node/gateway.js');

async function startGatewayCommand(flags) {
  const child = spawn(process.execPath, [GATEWAY_COMMAND, 'serve', '--port', '0', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [printed] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const [url] = /http:\S+(?=\/)/.exec(printed) ?? assert.fail('The gateway did not start.');
  return { url, close: () => child.kill() };
}

/** The built widgets on a page of another origin, reading `oapUrl` through the built gateway. */
export async function openWidgetPage(context, oapUrl, gatewayFlags = []) {
  const headers = { 'content-type': 'text/html' };
  const host = await listen(() => new Response('<!doctype html><html lang="en"><body></body></html>', { headers }));
  context.after(host.close);
  const gateway = await startGatewayCommand(['--oap', oapUrl, '--allow-origin', host.url, ...gatewayFlags]);
  context.after(gateway.close);
  // Not the zone of any server here, which all lie on a half hour.
  const browser = await launchChromium({
    env: { ...process.env, TZ: 'America/Los_Angeles' },
    protocolTimeout: 300_000,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const pageErrors = [];
  page.on('pageerror', ({ message }) => pageErrors.push(message));
  await page.goto(host.url);
  await page.addScriptTag({ type: 'module', url: `${gateway.url}/widgets/all.js` });

  /**
   * Shows one widget until it has loaded, and gives its status, its data, the text that a reader sees, and by tag the
   * data of the widgets inside it. `read` gives them again.
   */
  async function show(tag, attributes) {
    const widget = await page.evaluateHandle(
      (tag, attributes) => {
        if (!customElements.get(tag)) throw new Error(`all.js does not define ${tag}.`);
        const widget = document.createElement(tag);
        for (const [name, value] of Object.entries(attributes)) widget.setAttribute(name, value);
        document.body.replaceChildren(widget);
        return widget;
      },
      tag,
      { endpoint: `${gateway.url}/oap`, ...attributes },
    );
    await page.waitForFunction(({ status }) => /ready|empty|error/.test(status), { timeout: 240_000 }, widget);
    const read = () =>
      widget.evaluate(({ status, error, data, shadowRoot }) => {
        const inner = {};
        for (const each of shadowRoot.querySelectorAll('*'))
          if ('data' in each) (inner[each.localName] ??= []).push(each.data);
        const text = [...shadowRoot.children].map(({ innerText }) => innerText).join('\n');
        return { status, error: error?.message, data, inner, text };
      });
    const { error, ...shown } = await read();
    assert.equal(error, undefined, `${tag} failed: ${error}`);
    return { ...shown, read };
  }
  return Object.assign(show, { pageErrors });
}

export const totalsOf = ({ series }) => Object.fromEntries(series.map(({ name, total }) => [name, total]));

export function assertClose(actual, expected) {
  assert.ok(typeof actual === 'number' && Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
}
