import type { Certainty } from '../metrics/chart.js';
import { formatTotal } from '../metrics/describe.js';
import { formatInstant } from '../text/format.js';
import { str, type Locale } from '../text/locale.js';
import { excerpt } from '../widget-error.js';
import { shortModelNames } from './model-id.js';
import type { PriceBasis } from './prices.js';

const MAX_NAMED_MODELS = 3;

export type { Certainty };

/** "$1.60", "≈ $1.60" or "at least ≈ $1.60"; a dash for null. */
export function formatMoney(locale: Locale, usd: number | null, certainty?: Certainty): string {
  return formatTotal(locale, { ...certainty, total: usd }, 'usd');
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

/** The first few, and how many more there are. */
export function nameModels(locale: Locale, models: readonly string[]): string {
  const named = shortModelNames(models)
    .slice(0, MAX_NAMED_MODELS)
    .map((model) => excerpt(model) || locale.msg('(not named)'));
  const more = models.length - named.length;
  return named.join(', ') + (more > 0 ? ` (+${locale.number(more)})` : '');
}

/** Names the models that a total leaves out. Empty if there are none. */
export function describeUnpriced(locale: Locale, models: readonly string[]): string {
  return models.length > 0 ? locale.msg(str`Unpriced, and so left out: ${nameModels(locale, models)}.`) : '';
}
