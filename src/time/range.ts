import { str, type Phrase } from '../text/locale.js';
import { excerpt, WidgetError } from '../widget-error.js';
import {
  DAY_MS,
  floorWall,
  floorWallToMonths,
  fromWall,
  HOUR_MS,
  instantsOf,
  MINUTE_MS,
  SECOND_MS,
  toWall,
  WEEK_MS,
  type Zone,
} from './zone.js';

/** `toMs` is exclusive. */
export interface TimeRange {
  fromMs: number;
  toMs: number;
}

export interface RangeInputs {
  from?: string;
  to?: string;
  timeZone?: string;
}

export const DEFAULT_FROM = 'now-24h';
export const DEFAULT_TO = 'now';
const MAX_RANGE_DAYS = 500;

type Edge = 'from' | 'to';
type TimeUnit = { ms: number; months?: undefined } | { months: number };

const UNITS: [RegExp, TimeUnit][] = [
  [/^(M|[Mm][Oo])$/, { months: 1 }],
  [/^months?$/i, { months: 1 }],
  [/^(s|sec(ond)?s?)$/i, { ms: SECOND_MS }],
  [/^(m|min(ute)?s?)$/i, { ms: MINUTE_MS }],
  [/^(h|hours?)$/i, { ms: HOUR_MS }],
  [/^(d|days?)$/i, { ms: DAY_MS }],
  [/^(w|weeks?)$/i, { ms: WEEK_MS }],
  [/^q$/i, { months: 3 }],
  [/^(y|years?)$/i, { months: 12 }],
];

const RELATIVE = /^now(([+-]\d{0,9}|\/)[a-z]+){0,8}$/i;
const ISO =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:(?:T| )(\d\d)(?::?(\d\d)(?::?(\d\d)([.,]\d+)?)?)? ?(Z|UTC|[+-]\d\d(?::?[0-5]\d)?)?)?$/i;

export const unitNamed = (word: string) => UNITS.find(([pattern]) => pattern.test(word))?.[1];
const rangeError = (describe: Phrase) => new WidgetError('bad-range', describe);

function addMonths(wallMs: number, months: number): number {
  const lastDayMs = floorWallToMonths(wallMs, 1, months + 1) - DAY_MS;
  const sameDayMs = floorWallToMonths(wallMs, 1, months) + wallMs - floorWallToMonths(wallMs, 1);
  return Math.min(sameDayMs, lastDayMs + wallMs - floorWall(wallMs, DAY_MS));
}

/** Days and longer follow the calendar, as in Grafana: a day before noon is noon, whatever the clocks did. */
export function addUnits(epochMs: number, count: number, unit: TimeUnit, zone: Zone): number {
  if (unit.months === undefined && unit.ms < DAY_MS) return epochMs + count * unit.ms;
  const wallMs = toWall(epochMs, zone);
  return fromWall(unit.months === undefined ? wallMs + count * unit.ms : addMonths(wallMs, count * unit.months), zone);
}

/** `from` rounds to the start of its period and `to` to the end, so `now/d` to `now/d` is today. */
function roundToUnit(epochMs: number, edge: Edge, unit: TimeUnit, zone: Zone): number {
  const wallMs = toWall(epochMs, zone);
  const periods = edge === 'to' ? 1 : 0;
  if (unit.months !== undefined) return fromWall(floorWallToMonths(wallMs, unit.months, periods), zone);
  const roundedMs = floorWall(wallMs, unit.ms) + periods * unit.ms;
  return unit.ms < DAY_MS ? epochMs + roundedMs - wallMs : fromWall(roundedMs, zone);
}

function readRelative(text: string, edge: Edge, nowMs: number, zone: Zone): number {
  let epochMs = nowMs;
  for (const [, operator, digits, word] of text.matchAll(/([-+/])(\d*)([a-z]+)/gi)) {
    if (word === 'M' && text.startsWith('NOW')) {
      throw rangeError(({ msg }) =>
        msg(str`In ${edge}="${excerpt(text)}", M could be minutes or months. Write min or mo.`),
      );
    }
    const unit = unitNamed(word);
    if (!unit) return NaN;
    epochMs =
      operator === '/'
        ? roundToUnit(epochMs, edge, unit, zone)
        : addUnits(epochMs, Number(operator + (digits || 1)), unit, zone);
  }
  return epochMs;
}

function readIso(text: string, edge: Edge, zone: Zone): number {
  const [, year, month, day, hour, minute = '00', second = '00', fraction = '', offset] = ISO.exec(text) ?? [];
  const date = `${year}-${month}-${day}`;
  // Date.parse rolls 30 February over into March.
  if (new Date(date).getUTCDate() !== Number(day)) return NaN;
  const wallMs = Date.parse(`${date}T${hour ?? '00'}:${minute}:${second}${fraction.replace(',', '.')}Z`);
  if (offset) {
    const [, sign = '+', hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(offset) ?? [];
    return Number(hours) > 23 ? NaN : wallMs - Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  }
  if (hour && !Number.isNaN(wallMs) && instantsOf(wallMs, zone).length !== 1) {
    throw rangeError(({ msg }) =>
      msg(str`Daylight saving skips or repeats ${edge}="${excerpt(text)}". Add an offset, such as +01:00 or Z.`),
    );
  }
  return fromWall(wallMs, zone);
}

/** One end of a range, in epoch milliseconds. */
export function parseTime(value: string, edge: Edge, nowMs: number, zone: Zone): number {
  const text = value.trim().replace(/\s+/g, ' ');
  const compact = text.replace(/ (?!\d)|(?<!\d) /g, '');
  let epochMs: number;
  // Epoch times of 13 or 10 digits cover the years 2001 to 2286. Any other count of digits is more likely a typo.
  if (/^\d{13}$/.test(text)) epochMs = Number(text);
  else if (/^\d{10}(\.\d+)?$/.test(text)) epochMs = Math.round(Number(text) * SECOND_MS);
  else if (RELATIVE.test(compact)) epochMs = readRelative(compact, edge, nowMs, zone);
  else epochMs = readIso(text, edge, zone);
  if (!Number.isNaN(new Date(epochMs).getTime())) return epochMs;
  throw rangeError(({ msg }) =>
    msg(
      str`Cannot read ${edge}="${excerpt(text)}". Use a relative time (now-7d, now/d), ISO 8601 (2026-09-26T18:00Z), or epoch seconds or milliseconds.`,
    ),
  );
}

/** Reads the `from` and `to` inputs. `nowMs` is OAP's clock. */
export function parseRange({ from, to, timeZone }: RangeInputs, nowMs: number): TimeRange {
  const fromText = from?.trim() || DEFAULT_FROM;
  const toText = to?.trim() || DEFAULT_TO;
  const fromMs = parseTime(fromText, 'from', nowMs, timeZone);
  const toMs = parseTime(toText, 'to', nowMs, timeZone);
  if (fromMs >= toMs) {
    throw rangeError(({ msg }) =>
      msg(str`from="${excerpt(fromText)}" must be before to="${excerpt(toText)}", as in from="now-7d" to="now".`),
    );
  }
  // 500 calendar days can hold one repeated hour.
  if (toMs - fromMs > MAX_RANGE_DAYS * DAY_MS + HOUR_MS) {
    throw rangeError(({ msg }) => msg('A range can be at most 500 days long. Choose a shorter one.'));
  }
  return { fromMs, toMs };
}
