// A widget as a PNG, drawn by the same code as the gateway's pictures.
import { colorsOf, GAUGE_SERIES, type Colors } from '../../../src/picture/colors.js';
import { MIN_WIDTH_PX, type Sheet } from '../../../src/picture/frame.js';
import type { Widget } from '../base/widget.js';

/** A picture is pasted elsewhere, and must be sharp on a denser screen than this one. */
const DENSITY = 2;

/** The host's own colours where it sets any. A picture inherits nothing, so each is resolved here. */
function readColors(frame: HTMLElement): Colors {
  const probe = frame.appendChild(frame.ownerDocument.createElement('span'));
  probe.style.forcedColorAdjust = 'none';
  const resolve = (color: string) => {
    probe.style.color = color;
    return getComputedStyle(probe).color;
  };
  const { series } = colorsOf(frame.classList.contains('dark') ? 'dark' : 'light');
  const [text, muted, surface, accent, danger] = ['text', 'muted', 'surface', 'accent', 'danger'].map((name) =>
    resolve(`var(--_${name})`),
  );
  const hostSeries = series.map((color, index) => resolve(`var(--oap-series-${index || 'minor'}, ${color})`));
  const gauge = resolve(`var(--oap-gauge-color, ${hostSeries[GAUGE_SERIES]})`);
  probe.remove();
  return { text, muted, surface, accent, danger, series: hostSeries, gauge };
}

/** As wide as the widget, and higher if its legend or notes need it. It always has its heading and range. */
export function sheetOf(widget: Widget): Sheet {
  const { locale, zone, timeZone, offsetWidth, offsetHeight } = widget;
  return {
    locale,
    zone,
    timeZone,
    widthPx: Math.max(MIN_WIDTH_PX, offsetWidth),
    minHeightPx: offsetHeight,
    colors: readColors(widget.renderRoot.querySelector('.frame')!),
    heading: widget.shownHeading,
    madeMs: widget.statusController.loaders[0].loadedMs ?? Date.now(),
  };
}

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  // The gateway's iframe page allows `data:` images, and no others.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * DENSITY, image.height * DENSITY);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
