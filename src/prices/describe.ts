import { formatAmount } from '../metrics/describe.js';
import { formatInstant } from '../text/format.js';
import { str, type Locale } from '../text/locale.js';
import { excerpt } from '../widget-error.js';
import type { PriceBasis } from './prices.js';

const MAX_NAMED_MODELS = 3;

export interface Certainty {
  /** Some of it is worked out from tokens. */
  estimated?: boolean;
  /** Something that it should include is missing. */
  isLowerBound?: boolean;
}

/** Puts "≈" before an estimate, and "at least" before a lower bound. */
export function markAmount(locale: Locale, amount: string, { estimated, isLowerBound }: Certainty = {}): string {
  const marked = estimated ? `≈\u00a0${amount}` : amount;
  return isLowerBound ? locale.msg(str`at least ${marked}`) : marked;
}

/** "$1.60", "≈ $1.60" or "at least ≈ $1.60"; a dash for null. */
export function formatMoney(locale: Locale, usd: number | null, certainty?: Certainty): string {
  return markAmount(locale, formatAmount(locale, usd, 'usd'), usd === null ? {} : certainty);
}

/** For a narrow cell: as `formatMoney`, with "≥" for "at least". */
export function formatMoneyShort(locale: Locale, usd: number | null, certainty: Certainty = {}): string {
  const amount = formatMoney(locale, usd, { estimated: certainty.estimated });
  return usd !== null && certainty.isLowerBound ? `≥\u00a0${amount}` : amount;
}

/** What "≈" rests on, in a few words. */
export function describeBasis(locale: Locale, { listDate, usesHostTable }: PriceBasis): string {
  const { msg } = locale;
  if (!listDate) return msg('≈ Estimated from tokens at this page’s prices, not a bill.');
  const date = formatInstant(locale, Date.parse(listDate), 'UTC', 'day');
  return usesHostTable
    ? msg(str`≈ Estimated from tokens at this page’s prices and list prices of ${date}, not a bill.`)
    : msg(str`≈ Estimated from tokens at list prices of ${date}, not a bill.`);
}

/** What "≈" rests on, and what it cannot know. */
export function describeEstimate(locale: Locale, basis: PriceBasis): string {
  const limit = locale.msg('One-hour cache writes cost more, and cannot be told apart.');
  return `${describeBasis(locale, basis)} ${limit}`;
}

/** Names the models that a total leaves out. Empty if there are none. */
export function describeUnpriced(locale: Locale, models: readonly string[]): string {
  if (models.length === 0) return '';
  const named = models.slice(0, MAX_NAMED_MODELS).map((model) => excerpt(model, 120) || locale.msg('(not named)'));
  const more = models.length - named.length;
  const names = named.join(', ') + (more > 0 ? ` (+${locale.number(more)})` : '');
  return locale.msg(str`Unpriced, and so left out: ${names}.`);
}
