import { formatInstant, minuteStyle } from '../text/format.js';
import { str, type Locale } from '../text/locale.js';
import type { BucketRange } from '../time/buckets.js';
import { HOUR_MS, toWall } from '../time/zone.js';

/** The zones that buckets are named in: the reader's, except for days, which are OAP's. */
export interface Zones {
  timeZone: string | undefined;
  offsetMinutes: number;
  /** The present, whose year goes without saying. By default the browser's. */
  nowMs?: number;
}

/** An instant within a day bucket, as a time whose UTC date is OAP's date even beyond a daylight-saving change. */
export const oapNoon = (startMs: number, offsetMinutes: number) => toWall(startMs + 12 * HOUR_MS, offsetMinutes);

/** One bucket or many: "Sep 25, 17:00 – Sep 26, 18:00", or "Sep 12 – 26, 2026". */
export function describeBuckets(locale: Locale, { fromMs, toMs, bucket }: BucketRange, zones: Zones): string {
  if (bucket === 'day') {
    return locale
      .dateFormat('UTC', { year: 'numeric', month: 'short', day: 'numeric' })
      .formatRange(oapNoon(fromMs, zones.offsetMinutes), oapNoon(toMs - 24 * HOUR_MS, zones.offsetMinutes));
  }
  // Not formatRange, which takes the two ends of a repeated hour for one time.
  const style = minuteStyle([fromMs, toMs], zones.timeZone, zones.nowMs);
  const [from, to] = [fromMs, toMs].map((atMs) => formatInstant(locale, atMs, zones.timeZone, style, zones.nowMs));
  const date = (text: string) => text.replace(/\d\d\D\d\d$/, '');
  return `${from} – ${date(from) === date(to) && date(to) !== to ? to.slice(date(to).length) : to}`;
}

/** The covered range, saying whose days they are. */
export function describeRange(locale: Locale, range: BucketRange, zones: Zones): string {
  const buckets = describeBuckets(locale, range, zones);
  if (range.bucket !== 'day') return buckets;
  const offset = new Date(Math.abs(zones.offsetMinutes) * 60_000).toISOString().slice(11, 16);
  const zone = `UTC${zones.offsetMinutes < 0 ? '−' : '+'}${offset}`;
  return locale.msg(str`${buckets} (OAP’s days, ${zone})`);
}
