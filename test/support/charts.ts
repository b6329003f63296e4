import { fixture, waitUntil } from '@open-wc/testing';
import { sampleOap } from './sample-oap.js';

export const HOUR_MS = 3_600_000;
/** 17:50:30 on the sample server's clock (+05:30), and 05:20:30 in the test browser's zone. */
export const NOW_MS = Date.parse('2026-09-26T12:20:30Z');

/** Where and when an event happened. */
export const ago = (hours, more = {}) => ({ atMs: NOW_MS - hours * HOUR_MS, service: 'Agent', instance: 'a', ...more });

export const settled = (...widgets) =>
  waitUntil(() => widgets.every(({ status }) => status !== 'loading'), 'still loading', {
    timeout: 20_000,
    interval: 5,
  });

/** Shows `markup` in a scope on a backend of its own, which starts at `NOW_MS` unless told otherwise. */
export async function showCharts(markup, { wrapFetch = (fetch) => fetch, ...options } = {}) {
  const sample = sampleOap({ now: NOW_MS, ...options });
  const scope = await fixture(`<oap-scope endpoint="${sample.endpoint}"></oap-scope>`);
  scope.fetch = wrapFetch(sample.fetch);
  scope.innerHTML = markup;
  const widgets = [...scope.querySelectorAll('*')].filter((element) => 'status' in element);
  await settled(...widgets);
  return { ...sample, scope, widgets, widget: widgets[0] };
}

export const find = (widget, selector) => widget.shadowRoot.querySelector(selector);
export const texts = (widget, selector) =>
  [...widget.shadowRoot.querySelectorAll(selector)].map(({ innerText }) => innerText.replace(/\s+/g, ' ').trim());
export const button = (widget, name) =>
  [...widget.shadowRoot.querySelectorAll('button')].find((each) => (each.ariaLabel ?? each.textContent).includes(name));
export const totals = ({ data }) => Object.fromEntries(data.series.map(({ name, total }) => [name, total]));

/** Sends a pointer event at a share of the width between a plot's axes. */
export function point(widget, type, share) {
  const { left, width, top } = find(widget, '.plot-area').getBoundingClientRect();
  find(widget, '.plot').dispatchEvent(new PointerEvent(type, { clientX: left + share * width, clientY: top + 5 }));
}

export function drag(widget, fromShare, toShare) {
  point(widget, 'pointerdown', fromShare);
  point(widget, 'pointermove', toShare);
  point(widget, 'pointerup', toShare);
}

/** Says whether the key was left to the host. */
export const press = (widget, key, more = {}) =>
  find(widget, '.plot').dispatchEvent(new KeyboardEvent('keydown', { key, cancelable: true, ...more }));

/** Where a plot has pixels of one opaque colour, as shares of the area between its axes, from the bottom left. */
export function paintedAt(widget, [red, green, blue]) {
  const canvas = find(widget, 'canvas');
  const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const area = find(widget, '.plot-area');
  const spots = [];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [r, g, b, alpha] = data.subarray(4 * pixel, 4 * pixel + 4);
    if (alpha < 160 || Math.abs(r - red) + Math.abs(g - green) + Math.abs(b - blue) > 12) continue;
    spots.push({
      x: ((pixel % width) - area.offsetLeft) / area.offsetWidth,
      y: 1 - (Math.floor(pixel / width) - area.offsetTop) / area.offsetHeight,
    });
  }
  return spots;
}

/** The colour of a legend entry, as red, green and blue. */
export const colorOf = (widget, label) =>
  getComputedStyle(button(widget, label).querySelector('.swatch')).color.match(/\d+/g).map(Number);
