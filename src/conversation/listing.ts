// The conversations that overlap a range. OAP matches only on a round's last activity and limits rounds, not rows.
import { foldText } from '../fold-text.js';
import type { Ask, OapClient } from '../oap/client.js';
import {
  listConversations,
  MAX_ROUNDS,
  type ConversationFilter,
  type ConversationRow,
} from '../oap/conversation-list.js';
import { toDuration } from '../oap/duration.js';
import { findAgent } from '../oap/server.js';
import { parseRange, type RangeInputs, type TimeRange } from '../time/range.js';
import { withMargin } from '../time/skipped-hour.js';
import { floorWall, HOUR_MS } from '../time/zone.js';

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
}

export interface Listing {
  /** Newest activity first. */
  rows: ConversationRow[];
  agent: string;
  range: TimeRange;
  /** The rows have enough rounds to have used up OAP's limit. False proves nothing: the limit can be set lower. */
  reachedLimit: boolean;
}

/** One conversation can come from several senders. */
export const rowKey = (row: ConversationRow) => JSON.stringify([row.conversation, row.serviceInstanceName]);

const fillsLimit = (rows: ConversationRow[]) =>
  rows.reduce((rounds, row) => rounds + (row.round || 1), 0) >= MAX_ROUNDS;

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

export function loadListing(client: OapClient, query: ListingQuery, ask: Ask): Promise<Listing> {
  return client.withServer(ask, async (server) => {
    const range = parseRange(query, server.nowMs);
    const agent = findAgent(server, query.service ?? '').name;
    const found = new Map<string, ConversationRow>();
    const overlapping = () => [...found.values()].filter(({ from, to }) => from < range.toMs && to >= range.fromMs);

    // The margin covers a daylight-saving change, and whole hours let lists made moments apart share an answer.
    const readUntil = (filter: ConversationFilter, untilMs: number) =>
      withMargin((hours) => {
        const startMs = floorWall(Math.min(range.fromMs, untilMs), HOUR_MS) - hours * HOUR_MS;
        const endMs = floorWall(untilMs, HOUR_MS) + (hours + 1) * HOUR_MS;
        const duration = toDuration(startMs, endMs, 'SECOND', server.offsetMinutes, query.coldStage);
        return listConversations(client, filter, duration, ask);
      });

    /** Newer rounds can crowd out an older range, so it reads on from the oldest row. Says if the limit still bit. */
    const readPages = async (filter: ConversationFilter): Promise<boolean> => {
      let untilMs = server.nowMs;
      for (let page = 1; ; page++) {
        const rows = await readUntil(filter, untilMs);
        // A later page holds earlier rounds of the conversations that are already known.
        for (const row of rows) if (!found.has(rowKey(row))) found.set(rowKey(row), row);
        if (!fillsLimit(rows)) return false;
        const oldestMs = rows.reduce((oldest, { to }) => Math.min(oldest, to), untilMs);
        if (page === MAX_PAGES || untilMs - oldestMs < HOUR_MS || overlapping().length >= MAX_ROUNDS) return true;
        untilMs = oldestMs;
      }
    };

    const { filter, instance } = query;
    const reachedLimit = await readPages({ service: agent, instance });
    if (filter && canFindMore({ rows: overlapping(), reachedLimit }, filter)) {
      const conversation = filter.id.trim() || undefined;
      await readPages({ service: agent, instance: instance || filter.runtime, conversation });
    }
    const rows = overlapping().sort((a, b) => b.to - a.to);
    return { rows, agent, range, reachedLimit };
  });
}
