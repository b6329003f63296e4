// On Elasticsearch, OAP puts one index name in the URL for each date of a range. The sample keeps that limit.
import { spanOf, type Duration } from './duration.js';
import { DAY_MS, type ServerZone } from './server-zone.js';

const MAX_LINE_BYTES = 4096;
const OTHER_BYTES = 89;

/** Throws if the names of the duration's indices, such as `sw_metrics-all-20260926`, do not fit a request line. */
export function checkIndexNames(index: string, duration: Duration, zone: ServerZone): void {
  const { fromMs, toMs } = spanOf(duration, zone);
  const dayOf = (atMs: number) => Math.floor(zone.wallMs(atMs) / DAY_MS);
  const dates = dayOf(toMs - 1) - dayOf(fromMs) + 1;
  if (OTHER_BYTES + dates * `${index}-yyyyMMdd,`.length > MAX_LINE_BYTES) {
    throw new Error(`java.lang.RuntimeException: An HTTP line is larger than ${MAX_LINE_BYTES} bytes.`);
  }
}
