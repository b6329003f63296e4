// Retakes the manual's pictures from the demo. It needs a build.
import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import puppeteer, { type Browser } from 'puppeteer-core';
import { CONVERSATIONS, SENDERS } from '../demo/sample-oap/conversations/names.js';
import { CHROME_ARGS, chromePath } from './browser.js';

const FOLDER = 'docs/pictures';
const MARGIN_PX = 5;

const showcase = new URLSearchParams({ conversation: CONVERSATIONS.showcase, conversationInstance: SENDERS.laptop });

const PICTURES = [
  { name: 'explorer', path: `/explorer.html?${showcase}`, tag: 'conversation-explorer', maxHeightPx: 1000 },
  { name: 'dashboard', path: '/dashboard.html', tag: 'agent-dashboard', maxHeightPx: 572 },
  { name: 'timeline', path: '/wiki.html', tag: 'conversation-timeline', maxHeightPx: 600 },
];

async function readUrl(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const [url] = /http:\/\/[\w.]+:\d+/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error('The demo ended without printing its URL.');
}

async function takePicture(browser: Browser, url: string, { name, path, tag, maxHeightPx }: (typeof PICTURES)[number]) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1440, height: 940 });
  await page.goto(url + path);
  const widget = await page.waitForSelector(`${tag}:state(ready)`);
  await page.waitForNetworkIdle();
  const { x, y, width, height } = (await widget!.boundingBox())!;
  const clip = {
    x: x - MARGIN_PX,
    y: y - MARGIN_PX,
    width: width + 2 * MARGIN_PX,
    height: Math.min(height, maxHeightPx) + 2 * MARGIN_PX,
  };
  await page.screenshot({ path: `${FOLDER}/${name}.webp`, quality: 85, clip, captureBeyondViewport: false });
}

mkdirSync(FOLDER, { recursive: true });
const browser = await puppeteer.launch({ executablePath: await chromePath(), args: CHROME_ARGS });
const demo = spawn(process.execPath, ['dist/node/demo.js', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const url = await readUrl(demo.stdout);
  for (const picture of PICTURES) await takePicture(browser, url, picture);
} finally {
  demo.kill();
  await browser.close();
}
