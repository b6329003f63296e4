// Whole pages on the built files, for `*.node.test.ts`.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { listen } from '../../src/gateway/app.js';
import { gatewayFor } from './gateway.js';
import { startSampleOap } from './serve-sample-oap.js';

if (!existsSync('dist/browser/all.js')) throw new Error('These tests drive the built files. Run: npm run build');

export const TAGS = readdirSync('components').filter((folder) => existsSync(`components/${folder}/define.ts`));
export const WIDGET_TAGS = TAGS.filter((tag) => tag !== 'oap-scope');

const TYPES = { js: 'text/javascript', css: 'text/css', json: 'application/json' };

export const htmlPage = (body: string, head = '') =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">${head}</head><body>${body}</body></html>`;

/**
 * The gateway, with conversations allowed, on a sample backend made with `oapOptions`.
 * `serve(path, text, headers)` adds a file of the test's own on the same origin, and returns its URL.
 */
export async function startSite({ flags = ['--allow-conversations'], ...oapOptions } = {}) {
  const backend = await startSampleOap(oapOptions);
  const { app, access, log } = gatewayFor(backend.url, flags);
  const files = new Map();
  app.get('*', (context, next) => {
    const file = files.get(context.req.path);
    return file ? context.body(file.text, 200, file.headers) : next();
  });
  const { url, close } = await listen(app, access);
  return {
    url,
    log,
    backend,
    oap: backend.oap,
    requests: backend.requests,
    serve(path: string, text: string, headers = {}) {
      files.set(path, { text, headers: { 'content-type': TYPES[path.split('.').at(-1)] ?? 'text/html', ...headers } });
      return url + path;
    },
    close: () => Promise.all([close(), backend.close()]),
  };
}

/** Runs one of the package's commands until `stop`, and gives the URL that it prints. */
export async function startCommand(file: string, args: string[] = [], options = {}) {
  const child = spawn(file, args, { stdio: ['ignore', 'pipe', 'inherit'], ...options });
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/[\w.]+:\d+/.exec(line) ?? [];
    if (url) return { url, stop: () => child.kill() };
  }
  throw new Error(`${file} ${args.join(' ')} ended without printing a URL.`);
}

/** A new tab at `url`, closed with the test. `page.problems` lists its uncaught errors and what it logged as errors. */
export async function openPage(t, browser, url: string, viewport = { width: 1280, height: 1000 }) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.problems.push(message.text()));
  page.setDefaultTimeout(60_000);
  await page.setViewport(viewport);
  await page.goto(url);
  return page;
}

/**
 * Waits until `count` widgets or more are in the page or frame and none is loading. Gives their statuses in
 * document order, as `tag: ready` or `tag: error: the message`.
 */
export async function settled(page, count = 1): Promise<string[]> {
  const handle = await page.waitForFunction(
    (selector, count) => {
      const widgets = [...document.querySelectorAll(selector)];
      return (
        widgets.length >= count &&
        widgets.every(({ status }) => status && status !== 'loading' && status !== 'streaming') &&
        widgets.map(({ localName, status, error }) => `${localName}: ${status}${error ? `: ${error.message}` : ''}`)
      );
    },
    { polling: 50 },
    WIDGET_TAGS.join(),
    count,
  );
  return handle.jsonValue();
}

/** Of the statuses that `settled` gives, those that are not `ready`. */
export const notReady = (statuses: string[]) => statuses.filter((status) => !status.endsWith(': ready'));

/** Clicks what `selector` finds in a widget's shadow root, with `text` in it. Puppeteer's own waiting sees no changes there. */
export async function clickIn(page, tag: string, selector: string, text = '') {
  const found = await page.waitForFunction(
    (tag, selector, text) =>
      [...(document.querySelector(tag)?.shadowRoot?.querySelectorAll(selector) ?? [])].findLast(({ textContent }) =>
        textContent.includes(text),
      ),
    { polling: 50 },
    tag,
    selector,
    text,
  );
  await found.click();
}
