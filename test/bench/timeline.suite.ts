// Panning, zooming and selecting in the timeline, at several zooms, beside the frame time of the same page at rest.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { launchChromium } from '../support/launch.js';
import { listen } from '../support/serve-sample-oap.js';
import { generatedDocument } from './documents.js';
import { median, ratioRow } from './measure.js';

const MAGNIFICATIONS = [1, 8, 512];
const PAGE = `<!doctype html><script type="module" src="/conversation-timeline.js"></script>
  <conversation-timeline src="/view.json"></conversation-timeline>`;

// Page code is text, since tsx adds helpers to functions that the page lacks.
const frameTimes = (magnification: number) => `(async () => {
  const root = document.querySelector('conversation-timeline').shadowRoot;
  const press = (key) => root.querySelector('.scroller').dispatchEvent(new KeyboardEvent('keydown', { key }));
  const turn = (init) => root.querySelector('canvas').dispatchEvent(new WheelEvent('wheel', { clientX: 700, ...init }));
  const p95Ms = async (act) => {
    const gapsMs = [];
    let lastMs = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 60; frame++) {
      act(frame);
      const nowMs = await new Promise(requestAnimationFrame);
      gapsMs.push(nowMs - lastMs);
      lastMs = nowMs;
    }
    return gapsMs.sort((a, b) => a - b)[56];
  };
  for (const key of ['Escape', '0', ...'+'.repeat(Math.log2(${magnification}))]) press(key);
  return {
    resting: await p95Ms(() => {}),
    moving: await p95Ms((frame) => turn(frame % 2 ? { deltaX: 20 } : { ctrlKey: true, deltaY: frame % 4 ? 4 : -4 })),
    selecting: await p95Ms((frame) => press(frame % 2 ? 'Home' : 'End')),
  };
})()`;

export default async function* ({ files, runs, seed }) {
  const paths = files.length > 0 ? files : ['large', 'tenfold'].map((preset) => generatedDocument(preset, seed));
  let path;
  const server = await listen(async ({ url }) => {
    const { pathname } = new URL(url);
    const reply = (body, type) => new Response(body, { headers: { 'content-type': type } });
    if (pathname.endsWith('.js')) return reply(await readFile(`dist/browser${pathname}`), 'text/javascript');
    return pathname === '/view.json' ? reply(await readFile(path), 'application/json') : reply(PAGE, 'text/html');
  });
  const browser = await launchChromium({ defaultViewport: { width: 1400, height: 900 } });
  try {
    for (path of paths) {
      const page = await browser.newPage();
      await page.goto(server.url);
      await page.waitForFunction(`document.querySelector('conversation-timeline').status === 'ready'`, {
        timeout: 300_000,
      });
      for (const magnification of MAGNIFICATIONS) {
        const times = [];
        for (let run = 0; run < runs; run++) times.push(await page.evaluate(frameTimes(magnification)));
        const resting = [median(times.map(({ resting }) => resting))];
        for (const [name, figure] of [
          ['pan and zoom', 'moving'],
          ['select a far step', 'selecting'],
        ]) {
          const measure = `${basename(path)} at ${magnification}×, ${name}: p95 frame ÷ at rest`;
          yield ratioRow(
            measure,
            times.map((each) => each[figure]),
            resting,
            1.1,
          );
        }
      }
      await page.close();
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
