// Reads the host's price table, which has the shape of the file that `asz measure` takes.
import { str, type Phrase } from '../text/locale.js';
import { excerpt, WidgetError } from '../widget-error.js';
import type { HostPrice } from './prices.js';

export interface PriceTable {
  /** Only `USD`. */
  currency?: string;
  models: {
    model: string;
    aliases?: string[];
    /** A date or an RFC 3339 time, from which the entry holds. */
    from?: string;
    per_million: { in: number; out: number; cache_read?: number; cache_write?: number };
  }[];
}

const RATE_NAMES = ['in', 'out', 'cache_read', 'cache_write'];
/** A time needs its offset, or each reader's own zone would decide. */
const FROM_FORM = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/i;

const isName = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const fieldsOf = (value: unknown) => (value && typeof value === 'object' ? (value as Record<string, unknown>) : {});

function badTable(cause: Phrase): WidgetError {
  return new WidgetError('bad-input', (locale) =>
    locale.msg(str`The table in prices cannot be read. ${cause(locale)}`),
  );
}

function toHostPrice(entry: unknown, index: number): HostPrice {
  const { model, aliases, from, per_million } = fieldsOf(entry);
  const where = isName(model) ? `models[${index}] (${excerpt(model)})` : `models[${index}]`;
  const badField = (field: string, form: Phrase) =>
    badTable((locale) => locale.msg(str`In ${where}, ${field} takes: ${form(locale)}.`));

  if (!isName(model)) throw badField('model', ({ msg }) => msg('a model’s name'));
  const otherNames = [aliases ?? []].flat();
  if (!otherNames.every(isName)) throw badField('aliases', ({ msg }) => msg('a list of names'));
  const fromMs = from == null ? -Infinity : isName(from) && FROM_FORM.test(from) ? Date.parse(from) : NaN;
  if (Number.isNaN(fromMs)) throw badField('from', () => '2026-01-31, 2026-01-31T08:00:00Z');

  const given = fieldsOf(per_million);
  if (Object.keys(given).some((name) => !RATE_NAMES.includes(name)))
    throw badField('per_million', () => RATE_NAMES.join(', '));
  const [input, output, cacheRead, cacheCreation] = RATE_NAMES.map((name) => {
    const rate = isName(given[name]) ? Number(given[name]) : given[name];
    if (rate == null && name.startsWith('cache')) return undefined;
    if (typeof rate === 'number' && rate >= 0 && rate < Infinity) return rate;
    throw badField(`per_million.${name}`, ({ msg }) => msg('a number of USD, zero or more'));
  });
  const names = [model, ...otherNames].map((name) => name.trim());
  return { names, fromMs, rates: { input, output, cacheRead, cacheCreation } };
}

function refuseDoubles(prices: HostPrice[]): void {
  const firstIndexes = new Map<string, number>();
  prices.forEach(({ names, fromMs }, index) => {
    for (const name of names) {
      const key = `${fromMs} ${name}`;
      const first = firstIndexes.get(key) ?? index;
      firstIndexes.set(key, first);
      if (first === index) continue;
      const [one, other] = [first, index].map((each) => `models[${each}]`);
      throw badTable(({ msg }) => msg(str`${one} and ${other} both price “${excerpt(name)}” from the same time.`));
    }
  });
}

/** Throws an error that names the first entry that cannot be read. */
export function parsePriceTable(json: string): HostPrice[] {
  let table: unknown;
  try {
    table = JSON.parse(json);
  } catch {
    throw badTable(({ msg }) => msg('It is not JSON.'));
  }
  const { currency = 'USD', models } = fieldsOf(table);
  if (!Array.isArray(models)) throw badTable(({ msg }) => msg('It has no list named models.'));
  if (!isName(currency) || currency.trim().toUpperCase() !== 'USD')
    throw badTable(({ msg }) => msg('Its currency must be USD.'));
  const prices = models.map(toHostPrice);
  refuseDoubles(prices);
  return prices;
}
