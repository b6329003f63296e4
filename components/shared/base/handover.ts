// Hosts such as Grafana refresh by replacing their HTML. A widget that leaves the page hands its picture to the one
// that takes its place, which shows it while it loads instead of going blank.
import type { Fetch } from '../../../src/oap/http.js';

/** What two widgets must have in common for one to stand in for the other. Their ranges may differ. */
export interface Likeness {
  /** The tag and the inputs, as text. */
  kind: string;
  fetch?: Fetch;
}

let offers: { likeness: Likeness; result: unknown }[] = [];

/** The offer lasts only until the host's present task ends. */
export function offerResult(likeness: Likeness, result: unknown): void {
  if (offers.push({ likeness, result }) === 1) setTimeout(() => (offers = []));
}

/** Where several widgets are alike, they get their results in the order in which the old ones left. */
export function takeResult({ kind, fetch }: Likeness): unknown {
  const index = offers.findIndex(({ likeness }) => likeness.kind === kind && likeness.fetch === fetch);
  return index < 0 ? undefined : offers.splice(index, 1)[0].result;
}
