import { html, nothing, render } from 'lit';
import { describe } from '../../src/conversation/timeline/describe.js';
import { clamp } from '../../src/conversation/timeline/scale.js';
import type { CanvasGeometry, Target } from '../../src/conversation/timeline/geometry.js';
import type { Locale } from '../../src/text/locale.js';
import type { Point } from './gestures.js';

const OFFSET_PX = 14;

export interface Wording {
  geometry: CanvasGeometry;
  locale: Locale;
  zone?: string;
}

/** Fills the tooltip and puts it beside a point, inside the canvas, which is shown at `fontScale` times its size. */
export function showTooltip(
  box: HTMLElement,
  { geometry, locale, zone }: Wording,
  target: Target,
  { x, y }: Point,
  fontScale: number,
): void {
  const { title, alert, gist, facts } = describe(geometry, target, locale, zone);
  render(
    html`<p><bdi class="heading">${title}</bdi> <strong class="alert">${alert}</strong></p>
      ${gist ? html`<p class="gist" dir="auto">${gist}</p>` : nothing}
      ${facts.map((fact) => html`<p class="muted">${fact}</p>`)}`,
    box,
  );
  box.hidden = false;
  const place = (canvasAt: number, size: number, canvasRoom: number) => {
    const [at, room] = [canvasAt * fontScale, canvasRoom * fontScale];
    return `${clamp(at + OFFSET_PX + size < room ? at + OFFSET_PX : at - OFFSET_PX - size, 0, room - size)}px`;
  };
  const { offsetWidth, offsetHeight } = box;
  box.style.translate = `${place(x, offsetWidth, geometry.scale.right)} ${place(y, offsetHeight, geometry.heightPx)}`;
}

/** The same words as one text, for a screen reader. */
export function spokenText({ geometry, locale, zone }: Wording, target: Target): string {
  const { title, alert, gist, facts } = describe(geometry, target, locale, zone);
  return [title, alert, gist, ...facts].filter(Boolean).join('\n');
}
