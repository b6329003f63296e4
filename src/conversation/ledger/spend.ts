// What a conversation used within a range. The gateway sums it and the page prices it, so the host's prices never
// leave the page, and no single call has to be sent.
import type { TimeRange } from '../../time/range.js';
import type { Usage } from '../model/document-types.js';
import { bisect } from '../reader/byte-store.js';
import type { Ledger } from './ledger.js';

/** Where some price changes. Calls on different sides of a cut are never summed together. */
export interface PriceCuts {
  /** A price holds from each of these on. Ascending. */
  timesMs: number[];
  /** A price holds for calls that read more than each of these. Ascending. */
  contextTokens: number[];
}

/** The sum of calls that all have the same rates. */
export interface CallGroup extends Usage {
  /** Empty if it is not known. */
  model: string;
  /** The time and the context of one of the calls, to look those rates up. */
  atMs: number;
  contextTokens: number;
}

export interface Spend {
  groups: CallGroup[];
  /** Some call has tokens, within the range or not. Kiro's never do. */
  reportsTokens: boolean;
  /** The calls whose tokens are unknown, wholly or in part. */
  incompleteCalls: number;
  mayLackCalls: boolean;
  failedTools: number;
}

export function spendWithin(ledger: Ledger, { fromMs, toMs }: TimeRange, cuts: PriceCuts): Spend {
  const isWithin = (atMs: number) => atMs >= fromMs && atMs < toMs;
  const groupsByModel = new Map<string, Map<number, CallGroup>>();
  let incompleteCalls = 0;
  for (const { atMs, model: named, usage } of ledger.calls) {
    if (!isWithin(atMs)) continue;
    if (!usage || usage.out === null) incompleteCalls++;
    if (!usage) continue;
    const model = named ?? '';
    const contextTokens = usage.in + usage.cache_read + usage.cache_write;
    const period = bisect(cuts.timesMs.length, (cut) => cuts.timesMs[cut] <= atMs);
    const band = bisect(cuts.contextTokens.length, (cut) => cuts.contextTokens[cut] < contextTokens);
    // A table may lack the cache's rates, and then prices only the calls that do not need them.
    const cacheUse = (usage.cache_read > 0 ? 1 : 0) + (usage.cache_write > 0 ? 2 : 0);
    const key = (period * (cuts.contextTokens.length + 1) + band) * 4 + cacheUse;

    let groups = groupsByModel.get(model);
    if (!groups) groupsByModel.set(model, (groups = new Map<number, CallGroup>()));
    let group = groups.get(key);
    if (!group) groups.set(key, (group = { model, atMs, contextTokens, in: 0, out: 0, cache_read: 0, cache_write: 0 }));
    group.in += usage.in;
    group.out += usage.out ?? 0;
    group.cache_read += usage.cache_read;
    group.cache_write += usage.cache_write;
  }
  return {
    groups: [...groupsByModel.values()].flatMap((groups) => [...groups.values()]),
    reportsTokens: ledger.calls.some(({ usage }) => usage),
    incompleteCalls,
    mayLackCalls: ledger.mayLackCalls,
    failedTools: ledger.failuresAtMs.filter(isWithin).length,
  };
}
