// The conversations that overlap a range. OAP matches only on a round's last activity and limits rounds, not rows.
import { Deferred } from '../../async/deferred.js';
import { findRuntimes } from '../../metrics/runtimes.js';
import type { Demand, OapClient } from '../../oap/client.js';
import {
  listConversations,
  MAX_ROUNDS,
  type ConversationFilter,
  type ConversationRow,
} from '../../oap/conversation-list.js';
import { newestRow } from '../../oap/conversation-routes.js';
import { LONGEST_RETENTION_MS } from '../../oap/retention.js';
import { findAgents, subjectName, type ServerFacts } from '../../oap/server.js';
import { MAX_QUERY_RANGE_MS, splitForStorage } from '../../oap/storage-limit.js';
import { toWholeBuckets } from '../../time/buckets.js';
import { parseRange, type RangeInputs, type TimeRange } from '../../time/range.js';
import { HOUR_MS } from '../../time/zone.js';
import { filterRows, typedId, type RowFilter } from './filter.js';
import { wasCut } from './round-limit.js';

const MAX_PAGES = 5;
/** It brings the masking of secrets, which a page with only charts never needs. */
const OUTLET_CODE = new Deferred(() => import('../model/text-outlet.js'));

export interface ListedConversation extends ConversationRow {
  /** Its agent. */
  service: string;
}

export interface ListingQuery extends RangeInputs {
  service?: string;
  instance?: string;
  coldStage?: boolean;
  filter?: RowFilter;
  showsSecrets?: boolean;
  /** Widens the range to the buckets that metrics are read in, so that the rows add up to a metric's total. */
  inWholeBuckets?: boolean;
}

export interface Listing {
  /** Newest activity first. */
  rows: ListedConversation[];
  /** A name, or `*`. */
  agent: string;
  range: TimeRange;
  nowMs: number;
  /** OAP's limit probably left rows out. False is no guarantee, since an operator can lower that limit. */
  reachedLimit: boolean;
  /** Those that the page's control offers, and those of the rows. Sorted. */
  runtimes: string[];
  /** The rows of the filter's runtime. Of a conversation with several senders, `rows` has only one. */
  ofRuntime?: { name: string; rows: ListedConversation[] };
  /** The filter's id, if no row matched and it was looked for in all that OAP has; and the row that has it. */
  soughtId?: string;
  byId?: ListedConversation;
}

const keys = new WeakMap<ConversationRow, string>();

/** One conversation can come from several senders. A sender's id also tells its agent. */
export function rowKey(row: ConversationRow): string {
  if (!keys.has(row)) keys.set(row, JSON.stringify([row.conversation, row.serviceInstanceId]));
  return keys.get(row)!;
}

const isLater = (row: ConversationRow, known?: ConversationRow) =>
  !known || (row.round - known.round || row.to - known.to) > 0;

/** The rows that the filter keeps, with those that OAP was asked for on its behalf. */
export function matchingRows({ rows, ofRuntime, byId }: Listing, filter: RowFilter): ListedConversation[] {
  const matching = filterRows(ofRuntime?.name === filter.runtime ? ofRuntime.rows : rows, filter);
  return matching.length === 0 && byId?.conversation === typedId(filter) ? [byId] : matching;
}

const lacksId = (listing: Listing, filter: RowFilter) =>
  !!typedId(filter) && matchingRows(listing, filter).length === 0;

/** Whether loading again with this filter could find rows that the listing lacks. */
export function canFindMore(listing: Listing, filter: RowFilter): boolean {
  return (!!filter.runtime && filter.runtime !== listing.ofRuntime?.name) || lacksId(listing, filter);
}

/** One agent's rows that overlap the range, as OAP has them. */
async function readRows(
  client: OapClient,
  server: ServerFacts,
  filter: ConversationFilter,
  range: TimeRange,
  demand: Demand,
): Promise<{ rows: ListedConversation[]; reachedLimit: boolean }> {
  const found = new Map<string, ListedConversation>();
  const overlapping = () => [...found.values()].filter(({ from, to }) => from < range.toMs && to >= range.fromMs);

  const read = async (window: TimeRange) => {
    const rows = await listConversations(client, server, filter, window, demand);
    // Older windows and later pages hold earlier rounds of the same conversations.
    for (const row of rows) {
      if (isLater(row, found.get(rowKey(row)))) found.set(rowKey(row), { ...row, service: filter.service });
    }
    return rows;
  };

  /** Where OAP's limit cut the list, asks again for the time before its oldest row. True if rows may still be missing. */
  const readPages = async ({ fromMs, toMs }: TimeRange): Promise<boolean> => {
    for (let page = 1; ; page++) {
      const rows = await read({ fromMs, toMs });
      const halfwayMs = (fromMs + toMs) / 2;
      const readHalfway = () => read({ fromMs: halfwayMs - MAX_QUERY_RANGE_MS, toMs: halfwayMs });
      if (!(await wasCut(rows, fromMs, readHalfway))) return false;
      const oldestMs = rows.reduce((oldest, { to }) => Math.min(oldest, to), toMs);
      // OAP is asked for a little more than the window. A row from before it shows that the window itself is whole.
      if (oldestMs < fromMs) return false;
      if (page === MAX_PAGES || toMs - oldestMs < HOUR_MS || overlapping().length >= MAX_ROUNDS) return true;
      toMs = oldestMs;
    }
  };

  // Up to the present, since a conversation that overlaps the range can have gone on after it.
  const { nowMs } = server;
  const fromMs = Math.max(nowMs - LONGEST_RETENTION_MS, Math.min(range.fromMs, nowMs));
  const wereCut = await Promise.all(splitForStorage({ fromMs, toMs: nowMs }).map(readPages));
  return { rows: overlapping(), reachedLimit: wereCut.includes(true) };
}

async function withCleanTitles(
  rows: ListedConversation[],
  { showsSecrets }: ListingQuery,
): Promise<ListedConversation[]> {
  const outlet = new (await OUTLET_CODE.load()).TextOutlet({ showsSecrets });
  return rows.map((row) => ({ ...row, title: row.title && outlet.text(row.title, 'title') }));
}

function rangeOf(query: ListingQuery, server: ServerFacts): TimeRange {
  const range = parseRange(query, server.nowMs);
  return query.inWholeBuckets ? toWholeBuckets(range, server, query.coldStage) : range;
}

export function loadListing(client: OapClient, query: ListingQuery, demand: Demand): Promise<Listing> {
  void OUTLET_CODE.tryLoad();
  return client.withServer(demand, async (server) => {
    const { service = '', instance = '', coldStage = false, filter = { title: '', id: '', runtime: '' } } = query;
    const range = rangeOf(query, server);
    const agents = findAgents(server, service);
    const services = agents.map(({ name }) => name);
    const readAgents = async (instance: string) => {
      const lists = await Promise.all(
        services.map((service) => readRows(client, server, { service, instance, coldStage }, range, demand)),
      );
      const rows = await withCleanTitles(
        lists.flatMap((list) => list.rows).sort((a, b) => b.to - a.to),
        query,
      );
      return { rows, reachedLimit: lists.some((list) => list.reachedLimit) };
    };

    const [{ rows, reachedLimit }, ofRuntime, offered] = await Promise.all([
      readAgents(instance),
      filter.runtime && !instance ? readAgents(filter.runtime) : undefined,
      // The rows name most runtimes, so the list can do without this.
      instance ? undefined : findRuntimes(client, agents, range.fromMs, server, demand).catch(() => undefined),
    ]);
    const listing: Listing = {
      rows,
      agent: subjectName(server, service),
      range,
      nowMs: server.nowMs,
      reachedLimit,
      runtimes: [...new Set([...(offered?.names ?? []), ...rows.map((row) => row.serviceInstanceName)])].sort(),
      ofRuntime: ofRuntime && { name: filter.runtime, rows: ofRuntime.rows },
    };
    if (!lacksId(listing, filter)) return listing;
    const soughtId = typedId(filter);
    const address = { service, instance, conversation: soughtId, coldStage };
    const byId = await newestRow(client, server, address, demand, { services });
    return { ...listing, soughtId, byId: byId && (await withCleanTitles([byId], query))[0] };
  });
}
