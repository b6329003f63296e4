// The script that a page loads until one element is drawn with data.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { AGENTS, CONVERSATIONS } from '../../demo/sample-oap/conversations/index.js';
import { htmlPage, settled } from './pages.js';

export { SIZE_BUDGETS } from '../../scripts/size-budgets.js';

/** Each file is gzipped by itself at level 9, as a static host serves it. */
export async function loadedScript(browser, site, { file, tag }) {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    await page.evaluateOnNewDocument(
      `addEventListener('oap-status', ({ detail }) => detail.status === 'ready' && (window.readyMs ??= performance.now()))`,
    );
    const inputs = `endpoint="/oap" service="${AGENTS['claude-code']}" conversation="${CONVERSATIONS.showcase}"`;
    const markup = `<script type="module" src="/widgets/${file}"></script><${tag} ${inputs}></${tag}>`;
    await page.goto(site.serve(`/${file}.html`, htmlPage(markup)));
    const [status] = await settled(page);
    if (status !== `${tag}: ready`) throw new Error(status);
    // What a widget fetches once it is drawn, such as the code that counts masked secrets, is no part of it.
    await page.waitForNetworkIdle({ idleTime: 100 });
    const paths = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ startTime }) => startTime < window.readyMs)
        .map(({ name }) => new URL(name).pathname),
    );
    const scripts = paths.filter((path) => path.startsWith('/widgets/'));
    const sizes = scripts.map(
      (path) => gzipSync(readFileSync(path.replace('/widgets', 'dist/browser')), { level: 9 }).length,
    );
    return { kb: sizes.reduce((sum, bytes) => sum + bytes) / 1000, files: sizes.length, scripts };
  } finally {
    await context.close();
  }
}
