import { DOMParser } from '@xmldom/xmldom';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, before, it } from 'node:test';
import sharp from 'sharp';
import { PICTURE_TAGS } from '../../../src/picture/tags.js';
import { awkwardEvents, ODD_AGENT } from '../../support/awkward-metrics.js';
import { gatewayFor } from '../../support/gateway.js';
import { checkProperty } from '../../support/property.js';
import { tokenEvents } from '../../support/sample-oap.js';
import { listen, startSampleOap } from '../../support/serve-sample-oap.js';

const NOW_MS = Date.now();
const WIKI = 'https://wiki.example.com';
const STAT = { widget: 'agent-stat', service: 'Plain' };
const eventsOf = (service, counts) => tokenEvents({ atMs: NOW_MS - 600_000, service, instance: 'a' }, counts);

let oap, gateway;
before(async () => {
  const events = [
    awkwardEvents(NOW_MS),
    eventsOf('Plain', { input: 700, output: 34 }),
    eventsOf('Hidden', { input: 9 }),
  ];
  oap = await startSampleOap({ events: events.flat() });
  gateway = gatewayFor(oap.url, ['--allow-origin', WIKI, '--service', 'Plain', '--service', ODD_AGENT]);
});
after(() => oap.close());

const ask = (parameters, { format = 'svg', headers = {}, app = gateway.app } = {}): Promise<Response> =>
  app.request(
    `/image.${format}?${new URLSearchParams(parameters)}`,
    { headers: { Host: 'localhost', ...headers } },
    { incoming: {}, outgoing: {} },
  );

/** Fails on anything but well-formed, inert drawing. */
async function read(reply: Response) {
  const refuse = (message) => assert.fail(message);
  const parser = new DOMParser({ errorHandler: { warning: refuse, error: refuse, fatalError: refuse } });
  const svg = await reply.text();
  assert.doesNotMatch(svg, /[\p{Cc}\uffff]/u);
  const elements = Array.from(parser.parseFromString(svg, 'image/svg+xml').getElementsByTagName('*'));
  for (const { tagName, attributes } of elements) {
    assert.match(tagName, /^(svg|title|g|rect|path|text)$/);
    for (const { name, value } of Array.from(attributes))
      assert.doesNotMatch(`${name}=${value}`, /^on|href|style|url\(|NaN|Infinity/);
  }
  const lines = elements.filter(({ tagName }) => tagName === 'text').map(({ textContent }) => textContent);
  return { text: lines.join(' '), error: reply.headers.get('Oap-Picture-Error'), root: elements[0] };
}

it('draws a figure with its heading, range and time, in the asked language, zone and theme', async () => {
  const { text, root } = await read(await ask(STAT));
  assert.match(text, /^Tokens Plain · .+ – .+ · UTC 734 Input.700 · Output.34 As of .+ UTC$/);
  assert.equal(root.getAttribute('width'), '320');

  const typed = {
    'amp;Widget': ' Agent-Stat',
    service: 'Plain',
    lang: 'de_DE',
    'time-zone': 'asia/tokyo',
    theme: 'Dark',
    width: '500px',
  };
  const german = await read(await ask(typed));
  assert.match(german.text, /734 Eingabe.700 .* GMT\+9$/);
  assert.equal(german.root.getElementsByTagName('rect')[0].getAttribute('fill'), '#181b20');
});

it('keeps names and parameters as text, whatever they hold', async () => {
  const tool = 'observability-platform/query_logs_by_label_and_time_3';
  for (const widget of PICTURE_TAGS) {
    const { text, error } = await read(await ask({ widget, service: ODD_AGENT, tool, from: 'now-2d', width: 1200 }));
    assert.deepEqual([widget, error, text.includes('R&D <script>')], [widget, null, true]);
  }
  const names = ['heading', 'lang', 'theme', 'time-zone', 'width', 'height', 'density', 'service', 'from', 'metric'];
  const value = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('"><script>', '\0\uffff', '__proto__', '200'));
  await checkProperty(
    fc.asyncProperty(
      fc.constantFrom(...PICTURE_TAGS, 'constructor'),
      fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 2 }),
      async (widget, given) => {
        assert.notEqual((await read(await ask({ ...STAT, widget, ...given }))).error, 'internal');
      },
    ),
  );
});

it('states the cause of a failure in a picture that proxies pass on and do not keep', async () => {
  const down = await listen(() => new Response('', { status: 503 }));
  for (const [given, code, cause, app] of [
    [
      { widget: 'conversation-timeline' },
      'bad-input',
      /widget="conversation-timeline" cannot be read. It takes: agent-tokens-chart/,
    ],
    [{ width: 1601 }, 'bad-input', /width="1601" cannot be read. It takes: 200–1600/],
    [{ height: '1e9' }, 'bad-input', /It takes: 120–1200/],
    [{ instance: 'b', lang: 'de' }, 'unknown-runtime', /keine Runtime „b“/],
    [{}, 'unavailable', /503/, gatewayFor(down.url, []).app],
  ]) {
    const reply = await ask({ ...STAT, ...given }, { app });
    const { text, error } = await read(reply);
    assert.deepEqual([reply.status, reply.headers.get('Cache-Control'), error], [200, 'no-store', code]);
    assert.match(text, cause);
  }
  await down.close();
});

it('shows only the agents of --service, and fetches no price table', async (t) => {
  assert.match((await read(await ask({ ...STAT, service: 'Hidden' }))).text, /OAP has no agent “Hidden”/);
  assert.doesNotMatch((await read(await ask({ widget: 'agent-list' }))).text, /Hidden/);

  let fetched = 0;
  const table = await listen(() => (fetched++, Response.json({ models: [] })));
  t.after(() => table.close());
  const cost = { ...STAT, metric: 'cost' };
  assert.match((await read(await ask({ ...cost, prices: table.url }))).text, /prices="…" cannot be read/);
  assert.equal(fetched, 0);
  const prices = JSON.stringify({ models: [{ model: 'model-a', per_million: { in: 1000, out: 10_000 } }] });
  assert.match((await read(await ask({ ...cost, prices }))).text, /≈.\$1\.04/);
});

it('serves a page on another site only if its origin is allowed', async () => {
  const image = { 'Sec-Fetch-Dest': 'image', 'Sec-Fetch-Site': 'cross-site' };
  const other = 'https://other.example.com';
  for (const [headers, policy, refusal] of [
    [{}, 'same-origin'],
    [{ ...image, 'Sec-Fetch-Site': 'same-origin' }, 'same-origin'],
    [{ ...image, 'Sec-Fetch-Dest': 'document', Referer: other }, 'same-origin'],
    [{ ...image, Referer: `${WIKI}/page` }, 'cross-origin'],
    [{ Origin: WIKI }, 'cross-origin'],
    [{ ...image, Referer: `${other}/page` }, null, /Add --allow-origin https:\/\/other.example.com/],
    [{ Referer: `${WIKI}.example.org/` }, null, /Add --allow-origin/],
    [{ Origin: other, Referer: WIKI }, null, /Add --allow-origin/],
    [image, null, /needs a share link/],
    [{ Host: 'rebound.example.com' }, null, /Add --allow-host/],
  ]) {
    const reply = await ask({ ...STAT, width: 900 }, { headers });
    const { text } = await read(reply);
    const seen = ['Cross-Origin-Resource-Policy', 'Access-Control-Allow-Origin'].map((name) => reply.headers.get(name));
    const expected = [refusal ? 403 : 200, !refusal, policy, policy === 'cross-origin' ? WIKI : null];
    assert.deepEqual([reply.status, text.includes(' 734 '), ...seen], expected, JSON.stringify(headers));
    if (refusal) assert.match(text, refusal);
  }
});

it('makes a PNG with two pixels for each, which may be kept for a minute', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
  const sized = { ...STAT, width: 300, height: 150 };
  const sizeOf = async (reply) => {
    const { format, width, height } = await sharp(Buffer.from(await reply.arrayBuffer())).metadata();
    return [format, width, height];
  };
  const reply = await ask(sized, { format: 'png' });
  assert.deepEqual(await sizeOf(reply), ['png', 600, 300]);
  assert.deepEqual(await sizeOf(await ask({ ...sized, density: 1 }, { format: 'png' })), ['png', 300, 150]);
  assert.equal(reply.headers.get('Cache-Control'), 'private, max-age=60');
  const headers = { 'If-None-Match': reply.headers.get('ETag') };
  assert.equal((await ask(sized, { format: 'png', headers })).status, 304);
});

it('writes Latin, Greek and Cyrillic on a machine with no fonts', { skip: process.platform !== 'linux' }, async (t) => {
  const folder = mkdtempSync(`${tmpdir()}/no-fonts-`);
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/fonts.conf`, '<fontconfig></fontconfig>');
  const script = `import { toPng } from './src/gateway/pictures/png.ts';
    import { FONT_FAMILY } from './src/picture/text.ts';
    const text = '<text y="100" font-size="100" font-family="' + FONT_FAMILY + '">HïiЖΩH</text>';
    process.stdout.write(await toPng('<svg xmlns="http://www.w3.org/2000/svg" width="900" height="120">' + text + '</svg>', 1));`;
  const env = { ...process.env, FONTCONFIG_FILE: `${folder}/fonts.conf` };
  const png = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], { env });
  const { info } = await sharp(png).trim().toBuffer({ resolveWithObject: true });
  // Arial's advances, 72 + 28 + 22 + 92 + 75 + 72, less the 8 beside each H. Boxes for missing letters are wider.
  assert.ok(Math.abs(info.width - 345) <= 4, `${info.width} pixels`);
});
