import { tzOffset } from '@date-fns/tz';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The zone the server lives in. A wall time is a clock reading there, counted in milliseconds as if it were UTC. */
export class ServerZone {
  readonly #fixedOffsetMs: number | undefined;
  readonly #offsetMsByQuarterHour = new Map<number, number>();

  /** `name` is an offset such as `+0530`, or an IANA name. */
  constructor(readonly name: string) {
    const [, sign, hours, minutes] = /^([+-])(\d\d):?(\d\d)$/.exec(name) ?? [];
    if (sign) this.#fixedOffsetMs = Number(`${sign}1`) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
    if (Number.isNaN(this.offsetMs(0))) throw new Error(`"${name}" is neither an offset like +0530 nor an IANA zone`);
  }

  offsetMs(atMs: number): number {
    if (this.#fixedOffsetMs !== undefined) return this.#fixedOffsetMs;
    // Intl is slow, and clocks change only on a quarter of an hour.
    const quarterHour = Math.floor(atMs / (15 * MINUTE_MS));
    const offsetMs = this.#offsetMsByQuarterHour.get(quarterHour) ?? tzOffset(this.name, new Date(atMs)) * MINUTE_MS;
    this.#offsetMsByQuarterHour.set(quarterHour, offsetMs);
    return offsetMs;
  }

  /** As `getTimeInfo` writes it: `+0530`. */
  offsetText(atMs: number): string {
    const offsetMs = this.offsetMs(atMs);
    return (offsetMs < 0 ? '-' : '+') + new Date(Math.abs(offsetMs)).toISOString().slice(11, 16).replace(':', '');
  }

  wallMs(atMs: number): number {
    return atMs + this.offsetMs(atMs);
  }

  /** When the clock shows `wallMs`, earliest first: never in a skipped hour, and twice in a repeated one. */
  instantsMs(wallMs: number): number[] {
    const offsetsMs = new Set([this.offsetMs(wallMs - DAY_MS), this.offsetMs(wallMs + DAY_MS)]);
    return [...offsetsMs].map((offsetMs) => wallMs - offsetMs).filter((atMs) => this.wallMs(atMs) === wallMs);
  }
}
