import { TOKEN_TYPES, type TokenType } from '../metrics/metric.js';
import { makersId, withoutDate, withoutWindow } from './model-id.js';

/** USD for a million tokens of each type. A host's table may leave out the two for the cache. */
export type Rates = Partial<Record<TokenType, number>>;
/** A type that is left out or null counts as no tokens. */
export type TokenCounts = Partial<Record<TokenType, number | null>>;

export interface ListedRates {
  /** The UTC day from which they hold. */
  from?: string;
  /** They hold for a call that reads more tokens than this. */
  overTokens?: number;
  /** In the order of `TOKEN_TYPES`. */
  perMillion: number[];
}

export interface ListedModel {
  id: string;
  /** Matches the maker's ids for it. */
  pattern: string;
  /** Oldest first, and for each date from the smallest context up. */
  rates: ListedRates[];
}

export interface PriceList {
  date: string;
  models: ListedModel[];
}

/** An entry of the host's table. */
export interface HostPrice {
  /** The model and its aliases. */
  names: string[];
  fromMs: number;
  rates: Rates;
}

/** What some estimates rest on. */
export interface PriceBasis {
  /** The UTC day of the built-in list, if any of its prices was used. */
  listDate?: string;
  usesHostTable: boolean;
}

interface DatedRates {
  fromMs: number;
  overTokens: number;
  rates: Rates;
  isHosts: boolean;
}

/** Prices tokens by model: from the host's table where it has the model, else from the built-in list. */
export class Prices {
  readonly #list?: PriceList;
  readonly #hostPrices: HostPrice[];
  readonly #ratesByModel = new Map<string, DatedRates[]>();

  /** With no list and no table, nothing has a price. */
  constructor(list?: PriceList, hostPrices: HostPrice[] = []) {
    this.#list = list;
    this.#hostPrices = hostPrices.toSorted((a, b) => a.fromMs - b.fromMs || 0);
  }

  /** Estimates are turned off. */
  get isOff(): boolean {
    return !this.#list && this.#hostPrices.length === 0;
  }

  /** @param contextTokens All that one call read, for its long-context rates. */
  ratesFor(model: string, atMs: number, contextTokens = 0): Rates | undefined {
    return this.#find(model, atMs, contextTokens)?.rates;
  }

  /** What one call cost in USD, or null if it is unpriced. */
  costOfCall(model: string, tokens: TokenCounts, atMs: number): number | null {
    const contextTokens = (tokens.input ?? 0) + (tokens.cacheRead ?? 0) + (tokens.cacheCreation ?? 0);
    return costAt(this.ratesFor(model, atMs, contextTokens), tokens);
  }

  /** What some tokens cost at the rates of a call that read `contextTokens`: a part of that call, or many like it. */
  costAt(model: string, tokens: TokenCounts, atMs: number, contextTokens: number): number | null {
    return costAt(this.ratesFor(model, atMs, contextTokens), tokens);
  }

  /** Every time and every size of context at which some model's rates change, ascending. */
  get cuts(): { timesMs: number[]; contextTokens: number[] } {
    const listed = this.#list?.models.flatMap(({ rates }) => rates) ?? [];
    const ascending = (values: number[]) => [...new Set(values)].filter(Number.isFinite).sort((a, b) => a - b);
    return {
      timesMs: ascending([
        ...listed.map(({ from = '' }) => Date.parse(from)),
        ...this.#hostPrices.map(({ fromMs }) => fromMs),
      ]),
      contextTokens: ascending(listed.flatMap(({ overTokens }) => overTokens ?? [])),
    };
  }

  /** What the tokens of many calls cost. Their sum says nothing of any call's context, so base rates apply. */
  costOfSum(model: string, tokens: TokenCounts, atMs: number): number | null {
    return costAt(this.ratesFor(model, atMs), tokens);
  }

  /** Where the prices of these models come from, at any of the given times. */
  basisOf(models: Iterable<string>, timesMs = [Infinity]): PriceBasis {
    const used = [...models].flatMap((model) => timesMs.flatMap((atMs) => this.#find(model, atMs, 0) ?? []));
    return {
      listDate: used.some(({ isHosts }) => !isHosts) ? this.#list?.date : undefined,
      usesHostTable: used.some(({ isHosts }) => isHosts),
    };
  }

  #find(model: string, atMs: number, contextTokens: number): DatedRates | undefined {
    const candidates = this.#ratesByModel.get(model) ?? this.#candidatesFor(model);
    this.#ratesByModel.set(model, candidates);
    return candidates.findLast(({ fromMs, overTokens }) => fromMs <= atMs && contextTokens > overTokens);
  }

  /** All rates that may apply to a model. A later one wins over an earlier one. */
  #candidatesFor(model: string): DatedRates[] {
    const id = makersId(model);
    const listed = this.#listed(id);
    const fromList = (listed?.rates ?? []).map(({ from, overTokens = -1, perMillion }) => ({
      fromMs: from ? Date.parse(from) : -Infinity,
      overTokens,
      rates: Object.fromEntries(TOKEN_TYPES.map((type, index) => [type, perMillion[index]])),
      isHosts: false,
    }));
    const looseToExact: ((name: string) => boolean)[] = [
      // An entry under a cloud's id is that cloud's price, and so matches only exactly.
      (name) => name.toLowerCase() === withoutDate(id),
      (name) => name.toLowerCase() === id,
      (name) => name === withoutWindow(model),
      (name) => name === model,
    ];
    const fromHost = looseToExact
      .flatMap((matches) => this.#hostPrices.filter(({ names }) => names.some(matches)))
      .map(({ fromMs, rates }) => ({ fromMs, overTokens: -1, rates, isHosts: true }));
    return [...fromList, ...fromHost];
  }

  #listed(id: string): ListedModel | undefined {
    return this.#list?.models.find(({ pattern }) => new RegExp(pattern).test(id));
  }
}

/** Null if tokens of some type have no rate. */
function costAt(rates: Rates | undefined, tokens: TokenCounts): number | null {
  if (!rates) return null;
  let millionths = 0;
  for (const type of TOKEN_TYPES) {
    const [count, rate] = [tokens[type], rates[type]];
    if (!count) continue;
    if (rate === undefined) return null;
    millionths += count * rate;
  }
  return millionths / 1e6;
}
