import { DAY_MS, HOUR_MS, MINUTE_MS, type ServerZone } from './server-zone.js';

export type Step = 'SECOND' | 'MINUTE' | 'HOUR' | 'DAY';

export interface Duration {
  start: string;
  end: string;
  step: Step;
  coldStage?: boolean | null;
}

export interface Bucket {
  /** The start on the server's clock, under which the bucket is stored. */
  wallMs: number;
  startMs: number;
}

export const STEP_MS: Record<Step, number> = { SECOND: 1000, MINUTE: MINUTE_MS, HOUR: HOUR_MS, DAY: DAY_MS };
const TIME_OF_DAY: Record<Step, RegExp> = { SECOND: /^ \d{6}$/, MINUTE: /^ \d{4}$/, HOUR: /^ \d\d$/, DAY: /^$/ };
const MAX_STEPS = 500;

function parseMs(text: string, step: Step, zone: ServerZone): number {
  const time = text.slice(11).padEnd(6, '0');
  const iso = `${text.slice(0, 10)}T${time.slice(0, 2)}:${time.slice(2, 4)}:${time.slice(4)}.000Z`;
  const wall = new Date(iso);
  if (!TIME_OF_DAY[step].test(text.slice(10)) || wall.toJSON() !== iso)
    throw new Error(`java.lang.IllegalArgumentException: Invalid format: "${text}"`);
  const [atMs] = zone.instantsMs(wall.getTime());
  if (atMs === undefined) {
    throw new Error(`Cannot parse "${text}": Illegal instant due to time zone offset transition (${zone.name})`);
  }
  return atMs;
}

/** The time a duration covers, with `toMs` exclusive. */
export function spanOf({ start, end, step }: Duration, zone: ServerZone): { fromMs: number; toMs: number } {
  return { fromMs: parseMs(start, step, zone), toMs: parseMs(end, step, zone) + STEP_MS[step] };
}

/**
 * The buckets of a series. OAP counts them in real time but stores them by clock time, so a repeated hour is listed
 * twice.
 */
export function bucketsOf({ start, end, step }: Duration, zone: ServerZone): Bucket[] {
  const isDaily = step === 'DAY';
  const [first, last] = [start, end]
    .map((text) => parseMs(text, step, zone))
    .map((atMs) => (isDaily ? zone.wallMs(atMs) : atMs));
  const steps = (last - first) / STEP_MS[step];
  if (!Number.isInteger(steps) || steps < 0 || steps > MAX_STEPS) {
    throw new Error(
      `org.apache.skywalking.oap.server.core.UnexpectedException: Duration data error, the range between the start time and the end time can't exceed ${MAX_STEPS} ${step.toLowerCase()}s`,
    );
  }
  return Array.from({ length: steps + 1 }, (_, index) => {
    const position = first + index * STEP_MS[step];
    const wallMs = isDaily ? position : zone.wallMs(position);
    return { wallMs, startMs: zone.instantsMs(wallMs).at(0) ?? wallMs - zone.offsetMs(wallMs - DAY_MS) };
  });
}
