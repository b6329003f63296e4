// Buckets keep growing, so two widgets that read one range at different times can show different totals for it.
import { html, type TemplateResult } from 'lit';
import { formatInstant } from '../../../src/text/format.js';
import { str } from '../../../src/text/locale.js';
import { withReadTime } from '../../../src/metrics/answer-age.js';
import type { Demand } from '../../../src/oap/client.js';
import type { BucketWindow } from '../../../src/time/buckets.js';
import { HOUR_MS } from '../../../src/time/zone.js';
import type { Widget } from '../base/widget.js';

/** The widgets of a page do not all start at the same instant. */
const SAME_MOMENT_MS = 2000;

/** Widgets can contradict each other only where these are the same. */
interface Source {
  endpoint: string;
  /** What the numbers count, such as tokens. */
  subject: string;
}

const readings = new Map<Widget, { key: string; readMs: number }>();

function peersOf(widget: Widget) {
  const key = readings.get(widget)?.key;
  return [...readings].filter(([, reading]) => reading.key === key);
}

function updatePeers(widget: Widget): void {
  for (const [peer] of peersOf(widget)) if (peer !== widget) peer.requestUpdate();
}

/** Runs a widget's load, and remembers when its numbers were read until it loads again or leaves the page. */
export async function trackFreshness<Result extends { window: BucketWindow }>(
  widget: Widget,
  { endpoint, subject }: Source,
  demand: Demand,
  load: () => Promise<Result>,
): Promise<Result> {
  const { result, readMs } = await withReadTime(demand, load);
  demand.signal.throwIfAborted();
  const { fromMs, toMs, coldStage } = result.window;
  readings.set(widget, { key: JSON.stringify([endpoint, subject, fromMs, toMs, coldStage]), readMs });
  updatePeers(widget);
  demand.signal.addEventListener('abort', () => {
    updatePeers(widget);
    readings.delete(widget);
  });
  return result;
}

/** A note for when another widget has read the same range more recently, with a button that reloads them together. */
export function renderOlderNote(widget: Widget): TemplateResult | undefined {
  const { locale, zone } = widget;
  const readMs = readings.get(widget)?.readMs;
  if (!readMs || !peersOf(widget).some(([, peer]) => peer.readMs - readMs > SAME_MOMENT_MS)) return undefined;
  const time = formatInstant(locale, readMs, zone, Date.now() - readMs < HOUR_MS ? 'second' : 'minute');
  const reloadAll = () => peersOf(widget).forEach(([peer]) => peer.reload());
  return html`<p class="notes older muted" part="notes">
    <span>${locale.msg(str`As of ${time}. Other widgets are newer.`)}</span>
    <button @click=${reloadAll}>${locale.msg('Update')}</button>
  </p>`;
}
