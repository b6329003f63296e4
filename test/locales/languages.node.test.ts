import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { CONVERSATIONS } from '../../demo/sample-oap/conversations/names.js';
import { MODULE, useHost } from '../hosts/host.js';
import { notReady, settled } from '../support/pages.js';
import { withoutYear } from '../support/dates.js';

const CLASSIC = '<script src="/widgets/all.classic.js"></script>';
const CHART_HEADINGS = {
  en: 'Tokens by type',
  de: 'Tokens nach Typ',
  es: 'Tokens por tipo',
  fr: 'Tokens par type',
  ja: '種類別トークン',
  ko: '유형별 토큰',
  pt: 'Tokens por tipo',
  'zh-CN': '按类型统计 Token',
};

const each = (tag: string, langs: string[]) => langs.map((lang) => `<${tag} lang="${lang}"></${tag}>`).join('');

/** For each element that matches `tag`, the text of its first `selector`, with every kind of space as a plain one. */
const textsOf = (page, tag: string, selector: string) =>
  page.$$eval(
    tag,
    (widgets, selector) =>
      widgets.map((w) => w.shadowRoot.querySelector(selector).textContent.replace(/\s+/g, ' ').trim()),
    selector,
  );

const setLang = (page, lang: string) => page.evaluate((lang) => (document.documentElement.lang = lang), lang);

describe('languages', () => {
  const host = useHost();

  async function show(t, widgets: string, script = MODULE) {
    const body = `<oap-scope endpoint="/oap" service="Claude Code" time-zone="utc">${widgets}</oap-scope>`;
    const page = await host.show(t, body, { head: script });
    return Object.assign(page, { statuses: await settled(page) });
  }

  for (const [file, script] of Object.entries({ 'all.js': MODULE, 'all.classic.js': CLASSIC })) {
    it(`shows all eight on one page with ${file}`, async (t) => {
      const page = await show(t, each('agent-tokens-chart', Object.keys(CHART_HEADINGS)), script);
      assert.deepEqual(await textsOf(page, 'agent-tokens-chart', '.heading'), Object.values(CHART_HEADINGS));
      assert.deepEqual([notReady(page.statuses), page.problems], [[], []]);
    });
  }

  it('loads a catalog only when an element needs it', async (t) => {
    const page = await show(t, '<agent-tokens-chart></agent-tokens-chart>');
    const loadedHeadings = async () => {
      const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      const scripts = urls.filter((url) => url.endsWith('.js'));
      const code = (await Promise.all(scripts.map(async (url) => (await fetch(url)).text()))).join();
      return Object.keys(CHART_HEADINGS).filter((lang) => code.includes(CHART_HEADINGS[lang]));
    };
    assert.deepEqual(await loadedHeadings(), ['en']);
    await setLang(page, 'fr');
    await page.waitForSelector('agent-tokens-chart >>> [aria-label="Tokens par type"]');
    assert.deepEqual(await loadedHeadings(), ['en', 'fr']);
  });

  it('finds the language in a longer, misspelt or unknown tag', async (t) => {
    const { en, de, pt, 'zh-CN': zh } = CHART_HEADINGS;
    const cases = [
      ...[
        ['de-DE', de],
        [' DE-at ', de],
        ['pt_BR', pt],
        ['zh', zh],
        ['zh-Hans', zh],
        ['zh_cn', zh],
      ],
      ...[
        ['it', en],
        ['not a language', en],
        ['', en],
        ['constructor', en],
      ],
    ];
    const page = await show(
      t,
      each(
        'agent-tokens-chart',
        cases.map(([lang]) => lang),
      ),
    );
    const headings = await textsOf(page, 'agent-tokens-chart', '.heading');
    assert.deepEqual(
      headings.map((heading, index) => [cases[index][0], heading]),
      cases,
    );
    assert.deepEqual(page.problems, []);
  });

  it('writes numbers, dates and plurals in each element’s language', async (t) => {
    const step = (id: string, atMs: number) => ({ id, kind: 'message.assistant', stream: 'main', at: atMs, text: id });
    const startMs = Date.UTC(2026, 2, 5, 14, 30);
    const talk = (id: string, count: number) => ({
      ...{ id, kind: 'talk', stream: 'main', at: startMs },
      children: Array.from({ length: count }, (_, index) => step(`${id}/${index}`, startMs + index)),
    });
    const document = {
      ...{ format: 'asz.view', version: '1.0', conversation: 'c' },
      summary: { state: 'verified', talks: 1, steps: 12_345, from: startMs, to: startMs + 12_344 },
      streams: [{ id: 'stream/main', name: 'main', role: 'main' }],
      talks: [talk('t', 12_345)],
    };
    const src = host.site.serve('/counted.json', JSON.stringify(document));
    const langs = ['en', 'de', 'fr', 'ja', 'it'];
    const page = await show(
      t,
      `<oap-scope src="${src}">${each('evidence-panel', langs)}${each('conversation-timeline', langs)}</oap-scope>`,
    );
    const assertEach = async (tag: string, selector: string, patterns: RegExp[]) =>
      (await textsOf(page, tag, selector)).forEach((text, index) => assert.match(withoutYear(text), patterns[index]));

    await assertEach('evidence-panel', '.body', [
      /Mar 5, 14:30.*Steps ?12,345/,
      /5\. März, 14:30.*Schritte ?12\.345/,
      /5 mars,? 14:30.*Étapes ?12 345/,
      /3月5日 14:30.*ステップ ?12,345/,
      /5 mar,? 14:30.*Steps ?12\.345/,
    ]);
    await assertEach('conversation-timeline', '.subheading', [
      /^12,345 steps · 1 talk\b/,
      /^12\.345 Schritte · 1 Dialog\b/,
      /^12 345 étapes · 1 échange\b/,
      /^12,345 ステップ · 対話 1 件/,
      /^12\.345 steps · 1 talk\b/,
    ]);
  });

  it('repaints the canvas when `lang` changes, without asking OAP again', async (t) => {
    const recordPainting = `<script>
      window.painted = new Set();
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        painted.add(text);
        fillText.call(this, text, ...rest);
      };
    </script>`;
    const page = await show(
      t,
      `<conversation-timeline conversation="${CONVERSATIONS.showcase}"></conversation-timeline>
      <agent-tokens-chart from="now-7d"></agent-tokens-chart>`,
      recordPainting + MODULE,
    );
    await page.waitForFunction(() => painted.has('Responses'));
    const requests = host.site.requests.length;
    await setLang(page, 'ja');
    // A lane of the timeline, and a day on the chart's axis.
    await page.waitForFunction(() => painted.has('応答') && [...painted].some((text) => /^\d+月\d+日$/.test(text)));
    assert.equal(host.site.requests.length, requests);
  });

  it('gives `error.message` in the language that it shows', async (t) => {
    const page = await show(t, '<cache-share-gauge theme="pink"></cache-share-gauge>');
    assert.match(page.statuses[0], /theme="pink" cannot be read/);
    await page.evaluate(() =>
      addEventListener('oap-status', ({ detail }) => (window.announced = detail.error.message)),
    );
    await setLang(page, 'de');
    await page.waitForFunction(() => window.announced);
    const message = 'theme="pink" ist nicht lesbar. Zulässig: auto, light, dark.';
    assert.deepEqual(await page.$eval('cache-share-gauge', ({ error }) => [error.message, announced]), [
      message,
      message,
    ]);
    assert.ok((await textsOf(page, 'cache-share-gauge', '[part~=error]'))[0].includes(message));
  });
});
