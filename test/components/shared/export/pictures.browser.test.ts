// Holds a picture equal to the live widget. The pictures are made as the gateway makes them, from attributes alone.
import { expect } from '@open-wc/testing';
import '../../../../components/all.js';
import { OapClient } from '../../../../src/oap/client.js';
import { colorsOf } from '../../../../src/picture/colors.js';
import { PICTURE_TAGS } from '../../../../src/picture/tags.js';
import { picturedWidget } from '../../../../src/picture/widgets.js';
import { localeFor } from '../../../../src/text/locales.js';
import { awkwardEvents, ODD_AGENT } from '../../../support/awkward-metrics.js';
import { NOW_MS } from '../../../support/charts.js';
import { all, button, find, texts } from '../../../support/dom.js';
import { cells, download, drawnRows, expectAccessible, exportItem, header } from '../../../support/lists.js';
import { sampleOap } from '../../../support/sample-oap.js';
import { until } from '../../../support/wait.js';
import { click, drawn, mount, press } from '../../../support/widgets.js';

const TOOL = 'observability-platform/query_logs_by_label_and_time_3';
const COMMON = { service: ODD_AGENT, from: 'now-2d', 'time-zone': 'Asia/Tokyo', theme: 'light', lang: 'en' };
const backend = sampleOap({ now: NOW_MS, events: awkwardEvents(NOW_MS) });
const client = new OapClient(backend.endpoint, backend.fetch);

const tidy = (text) => text.replace(/\s+/g, ' ').trim();
const squeezed = (parts) => parts.join('').replace(/\s/g, '');
const textsIn = (picture, selector) =>
  [...picture.querySelectorAll(`${selector} text`)].map((each) => tidy(each.textContent));
const parse = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;

async function loadPicture(tag, attributes) {
  const given = { ...COMMON, ...attributes };
  const widget = picturedWidget(tag, (name) => given[name]);
  const draw = await widget.load(client, given['time-zone'], { signal: new AbortController().signal });
  const [locale, zone] = [await localeFor(given.lang), given['time-zone']];
  const sheet = { locale, zone, timeZone: zone, colors: colorsOf(given.theme), heading: widget.heading(locale) };
  return (size) => draw({ ...sheet, madeMs: NOW_MS, ...size });
}

async function show(tag, attributes = {}, size = 'width:902px;height:700px') {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries({ ...COMMON, ...attributes, style: size }))
    element.setAttribute(name, value);
  const { widget } = await mount(element.outerHTML, { backend, isShown: ({ status }) => status === 'ready' });
  await drawn(widget);
  return widget;
}

/** Both, after checking their heading, range and notes. */
async function showBoth(tag, attributes) {
  const widget = await show(tag, attributes);
  const svg = (await loadPicture(tag, attributes))({ widthPx: 900 });
  const picture = parse(svg);
  const isLog = find(widget, '.log[aria-pressed=true]');
  const words = [...texts(widget, '.heading, .subheading'), isLog ? `·${isLog.ariaLabel}` : ''];
  expect(squeezed(textsIn(picture, '.header'))).to.equal(squeezed(words));
  expect(squeezed(textsIn(picture, '.notes').slice(0, -1))).to.equal(squeezed(texts(widget, '[part=notes]')));
  return { widget, picture, svg };
}

async function pixelsOf(source: Blob | string) {
  const blob = typeof source === 'string' ? new Blob([source], { type: 'image/svg+xml' }) : source;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context;
}

/** The texts that are painted on a canvas while `work` runs, from the last time that a plot was cleared. */
async function paintedTexts(work) {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, clearRect } = prototype;
  let painted = [];
  prototype.fillText = function (text, ...rest) {
    painted.push(tidy(text));
    fillText.call(this, text, ...rest);
  };
  prototype.clearRect = function (...box) {
    painted = [];
    clearRect.apply(this, box);
  };
  await work().finally(() => Object.assign(prototype, { fillText, clearRect }));
  return painted;
}

for (const [tag, attributes] of [
  ['agent-tokens-chart', { compare: '', lang: 'de' }],
  ['agent-metric-chart', { metric: 'cache-share', theme: 'dark', from: 'now-14d' }],
  ['mcp-tool-chart', { metric: 'outcomes', tool: TOOL, lang: 'ja' }],
  ['agent-metric-chart', { metric: 'cost', compare: '' }],
] as const) {
  it(`draws ${tag} ${JSON.stringify(attributes)} with the widget's words, ticks, colours and shapes`, async () => {
    const { widget, picture, svg } = await showBoth(tag, attributes);
    const entries = [...picture.querySelectorAll('.legend > g')];
    expect(entries.map((entry) => squeezed(textsIn(entry, 'g')))).to.eql(
      texts(widget, '.legend button').map((text) => squeezed([text])),
    );

    // A picture's plot is 210 pixels high.
    const ticks = await paintedTexts(async () => {
      const before = find(widget, 'canvas');
      find(widget, '.plot').style.cssText = 'flex:none;height:210px';
      await until(() => find(widget, 'canvas') !== before, 'a new plot');
    });
    expect(ticks).to.have.length.above(4);
    expect(textsIn(picture, '.plot')).to.eql(ticks);

    const live = new OffscreenCanvas(888, 210).getContext('2d');
    live.fillStyle = getComputedStyle(find(widget, '.frame')).getPropertyValue('--_surface');
    live.fillRect(0, 0, 888, 210);
    live.drawImage(find(widget, 'canvas'), 0, 0);
    const { e: left, f: top } = new DOMMatrix(
      picture.querySelector('.plot').getAttribute('transform').replaceAll(' ', ','),
    );
    const { offsetLeft, offsetWidth, offsetHeight } = find(widget, '.plot-area');
    // Squares of six pixels, since the two smooth their edges differently.
    const blurred = (context, x, y) => {
      const { data } = context.getImageData(x, y, 6, 6);
      return [0, 1, 2].map((channel) => data.filter((_, at) => at % 4 === channel).reduce((a, b) => a + b) / 36);
    };
    const drawing = await pixelsOf(svg);
    let [worst, mostVivid] = [0, 0];
    for (let x = offsetLeft; x < offsetLeft + offsetWidth; x += 12) {
      for (let y = 8; y < offsetHeight + 8; y += 6) {
        const [expected, actual] = [blurred(live, x, y), blurred(drawing, left + x, top + y)];
        worst = Math.max(worst, ...expected.map((value, channel) => Math.abs(value - actual[channel])));
        mostVivid = Math.max(mostVivid, Math.max(...expected) - Math.min(...expected));
      }
    }
    expect(worst).to.be.below(mostVivid / 2);

    const swatches = all(widget, '.legend .swatch').map((swatch) => getComputedStyle(swatch).color);
    const asRgb = (color) => Object.assign(new Option().style, { color }).color;
    expect(entries.map((entry) => asRgb(entry.querySelector('path').getAttribute('fill')))).to.eql(swatches);
  });
}

it("draws the gauge and a stat with the widget's figures", async () => {
  const gauge = await showBoth('cache-share-gauge', { compare: '', lang: 'fr' });
  expect(textsIn(gauge.picture, '.gauge')).to.eql(texts(gauge.widget, '.dial b, .dial span, .trend p'));
  const stat = await showBoth('agent-stat', { metric: 'cost', compare: '', lang: 'de' });
  expect(textsIn(stat.picture, '.stat')).to.eql(texts(stat.widget, '.figures :is(b, strong, .muted)'));
});

it("draws the top rows of the lists with the widget's order and cells, and counts the rest", async () => {
  for (const [tag, attributes, rest] of [
    ['agent-list', { of: 'runtimes', sort: 'change' }, 4],
    ['mcp-tool-list', { sort: 'time', lang: 'de' }, 10],
  ] as const) {
    const { widget, picture } = await showBoth(tag, attributes);
    const [head, ...rows] = [...picture.querySelectorAll('.row')].map((row) => textsIn(row, 'g'));
    const live = drawnRows(widget)
      .slice(0, 10)
      .map((row) => cells(row).filter(Boolean));
    expect(head).to.eql(texts(widget, '[role=columnheader]'));
    expect(rows.map((row) => row.slice(1))).to.eql(live.map((row) => row.slice(1)));
    expect(rows.map(([name]) => /\d+$/.exec(name)[0])).to.eql(live.map(([name]) => /\d+$/.exec(name)[0]));
    expect(picture.textContent).to.match(new RegExp(`nd ${rest} (more|weitere)`));
  }
});

it('keeps all text inside the picture and apart, at any size and in any language', async () => {
  const stage = document.body.appendChild(document.createElement('div'));
  const own = {
    'agent-tokens-chart': { by: 'model' },
    'agent-metric-chart': { metric: 'cost', by: 'runtime' },
    'agent-stat': { metric: 'cost' },
    'agent-list': { of: 'runtimes' },
  };
  const faults = [];
  for (const [tag, lang] of PICTURE_TAGS.flatMap((tag) => ['de', 'ja'].map((lang) => [tag, lang]))) {
    const draw = await loadPicture(tag, { ...own[tag], tool: TOOL, compare: '', lang });
    for (const [widthPx, heightPx] of [[200, 120], [200], [320, 200], [640, 120], [640, 280], [640], [1600, 500]]) {
      stage.replaceChildren(parse(draw({ widthPx, heightPx })));
      const frame = stage.firstElementChild.getBoundingClientRect();
      const lines = [...stage.querySelectorAll('text')].map((text) => {
        const { left, right, top, height } = text.getBoundingClientRect();
        // A line's box is higher than its letters.
        return {
          text: text.textContent,
          left: left + 1,
          right: right - 1,
          top: top + height / 4,
          bottom: top + height * 0.75,
        };
      });
      lines.forEach((a, index) => {
        const isOutside = a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom;
        const other = lines
          .slice(0, index)
          .find((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
        if (isOutside || other) faults.push(`${tag} ${lang} ${widthPx}×${heightPx}: ${a.text} | ${other?.text}`);
      });
    }
  }
  stage.remove();
  expect(faults.join('\n')).to.equal('');
});

describe('the export menu', () => {
  /** The SVG from which the next PNG is made. */
  async function savedPicture(widget) {
    const { decode } = HTMLImageElement.prototype;
    let svg;
    HTMLImageElement.prototype.decode = function () {
      svg = decodeURIComponent(this.src.slice(this.src.indexOf(',') + 1));
      return decode.call(this);
    };
    const file = await download(await exportItem(widget, 'Save image'));
    HTMLImageElement.prototype.decode = decode;
    return { ...file, picture: parse(svg) };
  }

  it('saves each widget at twice its width', async () => {
    for (const tag of PICTURE_TAGS) {
      const widget = await show(tag, { tool: TOOL, heading: 'Mine' }, 'width:500px');
      const { name, blob, picture } = await savedPicture(widget);
      expect([blob.type, (await pixelsOf(blob)).canvas.width, picture.querySelector('title').textContent]).to.eql([
        'image/png',
        1000,
        'Mine',
      ]);
      expect(name).to.match(/^[\p{L}\d-]+\.png$/u);
    }
  });

  it("follows the host's colours, and what the reader hid and sorted", async () => {
    const chart = await show('agent-tokens-chart', {}, '--oap-series-1:rgb(1,2,3)');
    await click(chart, button(chart, 'Cache read'));
    const plot = (await savedPicture(chart)).picture.querySelector('.plot');
    expect([...plot.querySelectorAll('g[fill]')].map((each) => each.getAttribute('fill'))).to.eql([
      'rgb(217, 112, 10)',
      'rgb(1, 2, 3)',
    ]);

    const list = await show('mcp-tool-list');
    await click(list, header(list, 'Tool'));
    const { picture } = await savedPicture(list);
    expect(
      textsIn(picture, '.row')
        .filter((text) => /^observ/.test(text))
        .slice(0, 3)
        .join(),
    ).to.match(/\D0,\D+1,\D+2$/);
  });

  it('works by keyboard, copies a PNG, and says so when it may not', async () => {
    const widget = await show('agent-tokens-chart');
    const opener = button(widget, 'Export');
    const copy = await exportItem(widget, 'Copy image');
    const focused = () => tidy(widget.shadowRoot.activeElement.textContent);
    const visited = ['ArrowDown', 'ArrowDown', 'ArrowDown', 'End', 'Home'].map(
      (key) => (press(widget, key), focused()),
    );
    expect(visited).to.eql(['Save image', 'Download CSV', 'Copy image', 'Download CSV', 'Copy image']);
    await expectAccessible(widget);

    navigator.clipboard.write = () => Promise.reject(new DOMException('', 'NotAllowedError'));
    copy.click();
    await until(() => find(widget, '[role=alert]')?.textContent.includes('Save the image instead'), 'the refusal');
    let copied;
    navigator.clipboard.write = async ([item]) => (copied = await item.getType('image/png'));
    copy.click();
    await until(() => focused() === 'Copied', 'the confirmation');
    delete navigator.clipboard.write;
    expect((await pixelsOf(copied)).canvas.width).to.equal(1804);
    press(widget, 'Tab');
    expect(widget.shadowRoot.activeElement).to.equal(opener);

    await until(() => !find(widget, '[role=menu]'), 'the menu to close');
    await exportItem(widget, 'Copy image');
    await click(widget, opener);
    expect(all(widget, '[role=menu]')).to.have.length(0);
  });
});
