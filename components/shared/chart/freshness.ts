// Buckets keep growing, so two widgets that read one range at different times can show different totals for it.
import { html, type TemplateResult } from 'lit';
import { formatInstant } from '../../../src/text/format.js';
import { str, type Locale } from '../../../src/text/locale.js';
import { withReadTime } from '../../../src/metrics/answer-age.js';
import type { Demand } from '../../../src/oap/client.js';
import type { BucketWindow } from '../../../src/time/buckets.js';
import { HOUR_MS } from '../../../src/time/zone.js';

/** The widgets of a page do not all start at the same instant. */
const SAME_MOMENT_MS = 2000;

interface Reader {
  reload(): void;
  requestUpdate(): void;
}

/** Widgets can contradict each other only where these are the same. */
interface Source {
  endpoint: string;
  /** What the numbers count, such as tokens. */
  subject: string;
}

const readings = new Map<Reader, { key: string; readMs: number }>();

function peersOf(reader: Reader) {
  const key = readings.get(reader)?.key;
  return [...readings].filter(([, reading]) => reading.key === key);
}

function updatePeers(reader: Reader): void {
  for (const [peer] of peersOf(reader)) if (peer !== reader) peer.requestUpdate();
}

/** Runs a widget's load, and keeps the time of its numbers until it loads again or leaves the page. */
export async function trackFreshness<Result extends { window: BucketWindow }>(
  reader: Reader,
  { endpoint, subject }: Source,
  ask: Demand,
  load: () => Promise<Result>,
): Promise<Result> {
  const { result, readMs } = await withReadTime(ask, load);
  ask.signal.throwIfAborted();
  const { fromMs, toMs, coldStage } = result.window;
  readings.set(reader, { key: JSON.stringify([endpoint, subject, fromMs, toMs, coldStage]), readMs });
  updatePeers(reader);
  ask.signal.addEventListener('abort', () => {
    updatePeers(reader);
    readings.delete(reader);
  });
  return result;
}

/** Says so where another widget has read the same range since, with a button that reloads them together. */
export function renderOlderNote(reader: Reader, locale: Locale, zone: string | undefined): TemplateResult | undefined {
  const readMs = readings.get(reader)?.readMs;
  if (!readMs || !peersOf(reader).some(([, peer]) => peer.readMs - readMs > SAME_MOMENT_MS)) return undefined;
  const time = formatInstant(locale, readMs, zone, Date.now() - readMs < HOUR_MS ? 'second' : 'minute');
  const reloadAll = () => peersOf(reader).forEach(([peer]) => peer.reload());
  return html`<p class="notes older muted" part="notes">
    <span>${locale.msg(str`As of ${time}. Other widgets are newer.`)}</span>
    <button @click=${reloadAll}>${locale.msg('Update')}</button>
  </p>`;
}
