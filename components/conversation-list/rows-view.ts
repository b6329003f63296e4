import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { typedId, type RowFilter } from '../../src/conversation/list/filter.js';
import {
  canFindMore,
  matchingRows,
  rowKey,
  type ListedConversation,
  type Listing,
} from '../../src/conversation/list/listing.js';
import { partInRange } from '../../src/conversation/list/part.js';
import type { InputValues } from '../../src/inputs/names.js';
import { parseKeyword } from '../../src/inputs/parse.js';
import { isAllAgents } from '../../src/oap/server.js';
import { renderFrame } from '../shared/base/frame.js';
import { pick } from '../shared/base/picks.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { RowList } from '../shared/table/row-list.js';
import type { Sort } from '../shared/table/table.js';
import { csvButton } from '../shared/ui/download.js';
import { conversationColumns, toCsvRows, toDataRow, type ConversationListRow } from './columns.js';
import { HeadStart } from './head-start.js';
import type { ItemList } from './item-list.js';
import { SORTS, type ListHost, type Loaded } from './list-host.js';
import { describeCoverage, renderEmpty, renderNotes } from './messages.js';
import { Spending } from './spending.js';

export { loadPrices } from './spending.js';

const MEASURED_COLUMNS = ['cost', 'tokens', 'failures'];

/** The list's filters, rows and notes. The element fetches this code while it asks OAP. */
export class RowsView {
  readonly #host: ListHost;
  readonly #filter: RowFilter;
  readonly #list: RowList<ListedConversation>;
  readonly #headStart: HeadStart;
  /** What was last rendered. */
  #listing?: Loaded;
  #items?: ItemList<ListedConversation>;
  #spending?: Spending;
  /** The last order that `sort` asked for. The reader may have picked another since. */
  #hostSort?: Sort;
  /** The id that the reader entered, to open as soon as it is found. */
  #idToOpen = '';
  /** The rows that the filter keeps. `sortable` is a new array whenever their order may have changed. */
  #matching?: { causes: unknown[]; rows: ListedConversation[]; sortable: ListedConversation[]; revision: number };

  constructor(host: ListHost, filter: RowFilter) {
    this.#host = host;
    this.#filter = filter;
    this.#list = new RowList<ListedConversation>(this.#host, {
      columns: () => conversationColumns(this.#host, this.#spending?.columns() ?? []),
      keyOf: rowKey,
      selection: () => {
        const { conversation, conversationInstance: sender } = this.#host;
        return (row) => row.conversation === conversation && (!sender || row.serviceInstanceName === sender);
      },
      pickOf: (row) => this.#pickOf(row),
      onPoint: (row) => this.#headStart.pointAt(row),
      filter: (rows) => rows,
      filterKey: () => JSON.stringify(this.#filter),
    });
    this.#headStart = new HeadStart(host);
  }

  render(listing: Loaded | undefined): TemplateResult {
    this.#listing = listing;
    this.#follow(listing);
    if (!listing) return renderFrame(this.#host);
    const subheading = describeCoverage(this.#host, listing);
    const filters = this.#renderFilters(listing);
    if (listing.rows.length === 0 && !typedId(this.#filter))
      return renderFrame(this.#host, { subheading, content: [filters, renderEmpty(this.#host, listing)] });
    const toCsv = () => ({
      name: `${this.#host.locale.msg('Conversations')} ${listing.agent}`,
      rows: toCsvRows(this.dataRows(listing), { isMeasured: !!listing.terms, hasAgents: isAllAgents(listing.agent) }),
    });
    return renderFrame(this.#host, {
      subheading,
      actions: csvButton(this.#host.locale, toCsv),
      content: [filters, this.#renderRows(listing), this.#spending?.renderProgress(), this.#renderNotes(listing)],
    });
  }

  stopMeasuring(): void {
    this.#spending?.stop();
  }

  updated(): void {
    const listing = this.#listing;
    if (!listing) return;
    const { rows } = this.#match(listing);
    const showsTable = this.#host.surroundings.isOnScreen && !this.#host.itemListClass && rows.length > 0;
    this.#spending?.look(showsTable ? this.#list.table.drawnRows : []);
    const found = this.#idToOpen ? rows.filter(({ conversation }) => conversation === this.#idToOpen) : [];
    if (found.length > 0) this.#idToOpen = '';
    // With several senders the reader chooses. A pick changes inputs, which must not happen within an update.
    if (found.length === 1) queueMicrotask(() => pick(this.#host, this.#pickOf(found[0])));
  }

  /** A conversation that was looked up by its id opens whole. An end is named only to set or to clear it. */
  #pickOf(row: ListedConversation): InputValues {
    const part = typedId(this.#filter) ? { since: '', until: '' } : partInRange(row, this.#listing!);
    const ends = (['since', 'until'] as const).filter((name) => part[name] || this.#host[name]);
    return {
      conversation: row.conversation,
      conversationInstance: row.serviceInstanceName,
      ...Object.fromEntries(ends.map((name) => [name, part[name]])),
    };
  }

  /** Brings the order and the measuring up to date with what is about to be drawn. */
  #follow(listing: Loaded | undefined): void {
    if (!listing?.terms) this.#spending?.stop();
    else (this.#spending ??= new Spending(this.#host)).follow(listing.terms);
    if (!listing) return;
    const { table } = this.#list;
    const sort = this.#newSort(listing);
    if (sort) table.sort = this.#hostSort = sort;
    this.#spending?.rank(listing.terms && this.#isRanking ? this.#match(listing).rows : undefined);
  }

  /** The order that `sort` asks for, as far as the columns allow, if it has not been applied yet. */
  #newSort({ terms }: Loaded): Sort | undefined {
    const wanted = unlessInvalid(() => parseKeyword('sort', this.#host.sort, SORTS)) ?? 'activity';
    const key = !terms || wanted === 'activity' ? 'to' : terms.prices.isOff ? 'tokens' : wanted;
    return key === this.#hostSort?.key ? undefined : { key, descending: true };
  }

  get #isRanking(): boolean {
    return MEASURED_COLUMNS.includes(this.#list.table.sort?.key ?? '');
  }

  #match(listing: Listing) {
    const causes = [listing, JSON.stringify(this.#filter)];
    if (!this.#matching || causes.some((cause, index) => cause !== this.#matching!.causes[index])) {
      const rows = matchingRows(listing, this.#filter);
      this.#matching = { causes, rows, sortable: rows, revision: 0 };
    }
    const revision = this.#isRanking ? (this.#spending?.revision ?? 0) : 0;
    if (revision !== this.#matching.revision)
      Object.assign(this.#matching, { revision, sortable: [...this.#matching.rows] });
    return this.#matching;
  }

  dataRows(listing: Loaded): ConversationListRow[] {
    const shown = this.#list.shown(this.#match(listing).sortable, this.#newSort(listing));
    return shown.map((row) => toDataRow(row, this.#spending?.measuredOf(row)));
  }

  #renderRows(listing: Listing): unknown {
    const { msg } = this.#host.locale;
    const { sortable } = this.#match(listing);
    if (this.#host.itemListClass && sortable.length > 0)
      return (this.#items ??= new this.#host.itemListClass(this.#host, this.#list.options)).render(
        this.#list.shown(sortable),
      );
    const id = typedId(this.#filter);
    if (!id) return this.#list.render(sortable);
    return this.#list.render(
      sortable,
      id === listing.soughtId
        ? msg('No conversation has this id, in this range or any other.')
        : msg('Nothing in this range matches. With a whole id, Enter looks in all that is stored.'),
    );
  }

  #renderFilters(listing: Listing): unknown {
    const { msg } = this.#host.locale;
    const filter = this.#filter;
    const chooseRuntime = ({ target }: Event) => {
      filter.runtime = (target as HTMLSelectElement).value;
      this.#findMore(listing);
    };
    const openId = () => {
      this.#idToOpen = typedId(filter);
      this.#findMore(listing);
    };
    const onInput = ({ inputType }: InputEvent) => {
      this.#idToOpen = '';
      if (inputType === 'insertFromPaste') openId();
    };
    const field = (label: string, name: 'title' | 'id') =>
      html`<div @input=${onInput} @change=${openId}>
        ${this.#list.renderSearchField(label, filter[name], (text) => (filter[name] = text))}
      </div>`;
    const option = (name: string) =>
      html`<option value=${name} .selected=${live(name === filter.runtime)}>${name || msg('All runtimes')}</option>`;
    // Beside a conversation, room is short, and the first field finds ids too.
    const hasIdField = !this.#host.itemListClass || !!filter.id;
    return html`<div class="filters">
      ${field(msg('Filter by title'), 'title')} ${hasIdField ? field(msg('Filter by id'), 'id') : nothing}
      <select
        part="runtime"
        aria-label=${msg('Filter by runtime')}
        ?hidden=${!!this.#host.instance}
        @change=${chooseRuntime}
      >
        ${[...new Set(['', ...listing.runtimes, filter.runtime])].map(option)}
      </select>
    </div>`;
  }

  #findMore(listing: Listing): void {
    this.#host.requestUpdate();
    if (canFindMore(listing, this.#filter)) this.#host.reload();
  }

  #renderNotes(listing: Loaded): unknown {
    const { locale } = this.#host;
    const { rows } = this.#match(listing);
    const { byId, range, terms } = listing;
    const withoutGateway = locale.msg('Cost and tokens are not shown: they need the widgets’ gateway.');
    return renderNotes(locale, listing, {
      count: rows.length,
      isOutside: !!byId && rows[0] === byId && (byId.to < range.fromMs || byId.from >= range.toMs),
      aboutSpend: this.#host.itemListClass
        ? ''
        : terms
          ? this.#spending?.renderBasis(rows, this.#host.isUnderMetrics)
          : withoutGateway,
    });
  }
}
