// The conversations that overlap a range. OAP matches only on a round's last activity and limits rounds, not rows.
import { foldText } from '../../text/fold-text.js';
import type { Demand, OapClient } from '../../oap/client.js';
import {
  listConversations,
  MAX_ROUNDS,
  type ConversationFilter,
  type ConversationRow,
} from '../../oap/conversation-list.js';
import { LONGEST_RETENTION_MS } from '../../oap/retention.js';
import { findAgent } from '../../oap/server.js';
import { MAX_QUERY_RANGE_MS, splitForStorage } from '../../oap/storage-limit.js';
import { parseRange, type RangeInputs, type TimeRange } from '../../time/range.js';
import { HOUR_MS } from '../../time/zone.js';
import { withoutTags } from '../content/command-tags.js';
import { TextOutlet } from '../model/text-outlet.js';
import { wasCut } from './round-limit.js';

const MAX_PAGES = 5;

/** What the reader typed or chose above the list. Empty is no filter. */
export interface RowFilter {
  title: string;
  id: string;
  runtime: string;
}

export interface ListingQuery extends RangeInputs {
  service?: string;
  instance?: string;
  coldStage?: boolean;
  filter?: RowFilter;
  showsSecrets?: boolean;
}

export interface Listing {
  /** Newest activity first. */
  rows: ConversationRow[];
  agent: string;
  range: TimeRange;
  /** OAP's limit probably left rows out. False is no guarantee, since an operator can lower that limit. */
  reachedLimit: boolean;
}

/** One conversation can come from several senders. */
export const rowKey = (row: ConversationRow) => JSON.stringify([row.conversation, row.serviceInstanceName]);

const isLater = (row: ConversationRow, known?: ConversationRow) =>
  !known || (row.round - known.round || row.to - known.to) > 0;

export function filterRows(rows: ConversationRow[], filter: RowFilter): ConversationRow[] {
  const [title, id] = [foldText(filter.title), foldText(filter.id)];
  return rows.filter(
    (row) =>
      (!filter.runtime || row.serviceInstanceName === filter.runtime) &&
      (!id || foldText(row.conversation).includes(id)) &&
      (!title || foldText(row.title ?? '').includes(title)),
  );
}

/** Whether asking OAP for the filter's exact id or runtime could find rows that the whole list lacks. */
export function canFindMore(
  { rows, reachedLimit }: Pick<Listing, 'rows' | 'reachedLimit'>,
  filter: RowFilter,
): boolean {
  if (!filter.id.trim()) return reachedLimit && !!filter.runtime;
  return filterRows(rows, { ...filter, title: '' }).length === 0;
}

export function loadListing(client: OapClient, query: ListingQuery, demand: Demand): Promise<Listing> {
  return client.withServer(demand, async (server) => {
    const range = parseRange(query, server.nowMs);
    const agent = findAgent(server, query.service ?? '').name;
    const outlet = new TextOutlet({ showsSecrets: query.showsSecrets });
    const found = new Map<string, ConversationRow>();
    const overlapping = () => [...found.values()].filter(({ from, to }) => from < range.toMs && to >= range.fromMs);

    const read = async (filter: ConversationFilter, window: TimeRange) => {
      const rows = await listConversations(client, server, { ...filter, coldStage: query.coldStage }, window, demand);
      // Older windows and later pages hold earlier rounds of the same conversations.
      for (const row of rows) {
        if (!isLater(row, found.get(rowKey(row)))) continue;
        found.set(rowKey(row), { ...row, title: row.title && withoutTags(outlet.text(row.title, 'title')) });
      }
      return rows;
    };

    /** Where OAP's limit cut the list, asks again for the time before its oldest row. True if rows may still be missing. */
    const readPages = async (filter: ConversationFilter, { fromMs, toMs }: TimeRange): Promise<boolean> => {
      for (let page = 1; ; page++) {
        const rows = await read(filter, { fromMs, toMs });
        const halfwayMs = (fromMs + toMs) / 2;
        const readHalfway = () => read(filter, { fromMs: halfwayMs - MAX_QUERY_RANGE_MS, toMs: halfwayMs });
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
    const readWindows = async (filter: ConversationFilter) =>
      (await Promise.all(splitForStorage({ fromMs, toMs: nowMs }).map((each) => readPages(filter, each)))).includes(
        true,
      );

    const { filter, instance } = query;
    const reachedLimit = await readWindows({ service: agent, instance });
    if (filter && canFindMore({ rows: overlapping(), reachedLimit }, filter)) {
      const conversation = filter.id.trim() || undefined;
      await readWindows({ service: agent, instance: instance || filter.runtime, conversation });
    }
    const rows = overlapping().sort((a, b) => b.to - a.to);
    return { rows, agent, range, reachedLimit };
  });
}
