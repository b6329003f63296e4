import { sampleOap } from './sample-oap.js';
import { button, find } from './dom.js';
import { mount } from './widgets.js';

export const HOUR_MS = 3_600_000;
/** 17:50:30 on the sample server's clock (+05:30), and 05:20:30 in the test browser's zone. */
export const NOW_MS = Date.parse('2026-09-26T12:20:30Z');

/** Where and when an event happened. */
export const ago = (hours, more = {}) => ({ atMs: NOW_MS - hours * HOUR_MS, service: 'Agent', instance: 'a', ...more });

/** Shows `markup` in a scope on a backend of its own, which starts at `NOW_MS` unless told otherwise. */
export async function showCharts(markup, { wrapFetch = (fetch) => fetch, ...options } = {}) {
  const sample = sampleOap({ now: NOW_MS, ...options });
  return { ...sample, ...(await mount(markup, { backend: { ...sample, fetch: wrapFetch(sample.fetch) } })) };
}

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
