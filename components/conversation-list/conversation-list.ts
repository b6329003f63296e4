import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { Deferred } from '../../src/async/deferred.js';
import { typedId, type RowFilter } from '../../src/conversation/list/filter.js';
import {
  canFindMore,
  loadListing,
  matchingRows,
  rowKey,
  type ListedConversation,
  type Listing,
} from '../../src/conversation/list/listing.js';
import type { Terms } from '../../src/conversation/list/measurer.js';
import { partInRange } from '../../src/conversation/list/part.js';
import type { InputName, InputValues } from '../../src/inputs/names.js';
import { parseKeyword, showsSecrets } from '../../src/inputs/parse.js';
import { checkName } from '../../src/oap/known-names.js';
import { isAllAgents } from '../../src/oap/server.js';
import { csvButton } from '../shared/ui/download.js';
import { SubjectWatch } from '../shared/base/subject-watch.js';
import { renderFrame } from '../shared/base/frame.js';
import { LoadController, type Run } from '../shared/base/load-controller.js';
import { pick } from '../shared/base/picks.js';
import { unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { listStyles } from '../shared/table/list-styles.js';
import { RowList } from '../shared/table/row-list.js';
import type { Sort } from '../shared/table/table.js';
import { conversationColumns, toCsvRows, toDataRow, type ConversationListRow } from './columns.js';
import type { ItemList } from './item-list.js';
import { describeCoverage, renderEmpty, renderNotes } from './messages.js';
import type { Spending } from './spending.js';
import { conversationListStyles } from './styles.js';

const READS: InputName[] = ['service', 'instance', 'from', 'to', 'timeZone', 'coldStage', 'secrets', 'prices'];
const SORTS = ['activity', 'tokens', 'cost'] as const;
const MEASURED_COLUMNS = ['cost', 'tokens', 'failures'];
const SPENDING_CODE = new Deferred(() => import('./spending.js'));

/** `terms` are there only behind the gateway. */
type Loaded = Listing & { terms?: Terms };

/**
 * An agent's conversations that overlap the range. Behind the gateway, each has its cost, tokens and failed tools
 * within that range. One that reaches beyond the range is picked with `since` and `until`, and opens on that part.
 * @tag conversation-list
 * @fires oap-select - The reader picked a row. `detail` holds the inputs that would change.
 * @fires oap-range - The reader chose a wider range, in place of an empty one.
 * @csspart table - The scrolling table.
 * @csspart runtime - The runtime filter.
 * @csspart progress - How many conversations have been measured.
 * @csspart notes - The remarks at the bottom.
 */
export class ConversationList extends Widget<{ rows: ConversationListRow[] }> {
  static override styles: CSSResultGroup = [listStyles, conversationListStyles];

  /** `activity` (default), `tokens` or `cost`, largest first. The last two need the gateway. */
  @property() sort?: string | null;
  /** @internal Set by the explorer while it shows the rows as a list, beside a conversation. */
  @property({ attribute: false }) itemListClass?: typeof ItemList;
  /** @internal Set by the dashboard, where the rows have to add up to the metrics above them. */
  @property({ attribute: false }) isUnderMetrics = false;

  #items?: ItemList<ListedConversation>;
  #spending?: Spending;
  /** The last order that `sort` asked for. The reader may have picked another since. */
  #hostSort?: Sort;
  /** The id that the reader entered, to open as soon as it is found. */
  #idToOpen = '';
  /** The rows that the filter keeps. `sortable` is a new array whenever their order may have changed. */
  #matching?: { causes: unknown[]; rows: ListedConversation[]; sortable: ListedConversation[]; revision: number };
  readonly #filter: RowFilter = { title: '', id: '', runtime: '' };
  readonly #agent = new SubjectWatch();
  readonly #runtime = new SubjectWatch();
  readonly #loader = new LoadController<Loaded>(this, {
    reads: () => READS,
    checkInputs: () => parseKeyword('sort', this.sort, SORTS),
    load: (run) => this.#load(run),
    isEmpty: ({ rows, byId }) => rows.length === 0 && !byId,
  });
  readonly #list = new RowList<ListedConversation>(this, {
    columns: () => conversationColumns(this, this.#spending?.columns() ?? []),
    keyOf: rowKey,
    selection: () => {
      const { conversation, conversationInstance: sender } = this;
      return (row) => row.conversation === conversation && (!sender || row.serviceInstanceName === sender);
    },
    pickOf: (row) => this.#pickOf(row),
    filter: (rows) => rows,
    filterKey: () => JSON.stringify(this.#filter),
  });

  protected readData(): { rows: ConversationListRow[] } | undefined {
    const listing = this.#loader.result;
    return listing && { rows: this.#dataRows(listing) };
  }

  protected defaultHeading(): string {
    return this.locale.msg('Conversations');
  }

  protected override render(): TemplateResult {
    const listing = this.#loader.result;
    this.#follow(listing);
    if (!listing) return renderFrame(this);
    const subheading = describeCoverage(this, listing);
    const filters = this.#renderFilters(listing);
    if (listing.rows.length === 0 && !typedId(this.#filter))
      return renderFrame(this, { subheading, content: [filters, renderEmpty(this, listing)] });
    const toCsv = () => ({
      name: `${this.defaultHeading()} ${listing.agent}`,
      rows: toCsvRows(this.#dataRows(listing), { isMeasured: !!listing.terms, hasAgents: isAllAgents(listing.agent) }),
    });
    return renderFrame(this, {
      subheading,
      actions: csvButton(this.locale, toCsv),
      content: [filters, this.#renderRows(listing), this.#spending?.renderProgress(), this.#renderNotes(listing)],
    });
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    const listing = this.#loader.result;
    if (!listing) return;
    const { rows } = this.#match(listing);
    const showsTable = this.surroundings.isOnScreen && !this.itemListClass && rows.length > 0;
    this.#spending?.look(showsTable ? this.#list.table.drawnRows : []);
    const found = this.#idToOpen ? rows.filter(({ conversation }) => conversation === this.#idToOpen) : [];
    if (found.length > 0) this.#idToOpen = '';
    // With several senders the reader chooses. A pick changes inputs, which must not happen within an update.
    if (found.length === 1) queueMicrotask(() => pick(this, this.#pickOf(found[0])));
  }

  /** A conversation that was looked up by its id opens whole. An end is named only to set or to clear it. */
  #pickOf(row: ListedConversation): InputValues {
    const part = typedId(this.#filter) ? { since: '', until: '' } : partInRange(row, this.#loader.result!);
    const ends = (['since', 'until'] as const).filter((name) => part[name] || this[name]);
    return {
      conversation: row.conversation,
      conversationInstance: row.serviceInstanceName,
      ...Object.fromEntries(ends.map((name) => [name, part[name]])),
    };
  }

  async #load(run: Run<Loaded>): Promise<Loaded> {
    const { client, service, instance, from, to, zone: timeZone, coldStage } = this;
    const filter = this.#filter;
    if (this.#agent.hasChanged(this.inputs, ['service'])) filter.title = filter.id = '';
    if (this.#runtime.hasChanged(this.inputs, READS)) filter.runtime = '';
    if (run.reason === 'inputs') this.#spending?.stop();
    const query = { service, instance, from, to, timeZone, coldStage, showsSecrets: showsSecrets(this.secrets) };
    const listing = await loadListing(
      client,
      { ...query, inWholeBuckets: this.isUnderMetrics, filter: { ...filter } },
      run,
    );
    if (!isAllAgents(listing.agent)) {
      const entity = { serviceName: listing.agent, serviceInstanceName: instance || undefined };
      await checkName(client, entity, { isEmpty: listing.rows.length === 0, coldStage }, run);
    }
    if (!client.servesLedgers) return listing;
    const prices = await (await SPENDING_CODE.load()).loadPrices(this.prices, run);
    return { ...listing, terms: { range: listing.range, prices, coldStage } };
  }

  /** Brings the order and the measuring up to date with what is about to be drawn. */
  #follow(listing: Loaded | undefined): void {
    if (!listing?.terms) this.#spending?.stop();
    else (this.#spending ??= new SPENDING_CODE.module.Spending(this)).follow(listing.terms);
    if (!listing) return;
    const { table } = this.#list;
    const sort = this.#newSort(listing);
    if (sort) table.sort = this.#hostSort = sort;
    this.#spending?.rank(listing.terms && this.#isRanking ? this.#match(listing).rows : undefined);
  }

  /** The order that `sort` asks for, as far as the columns allow, if it has not been applied yet. */
  #newSort({ terms }: Loaded): Sort | undefined {
    const wanted = unlessInvalid(() => parseKeyword('sort', this.sort, SORTS)) ?? 'activity';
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

  #dataRows(listing: Loaded): ConversationListRow[] {
    const shown = this.#list.shown(this.#match(listing).sortable, this.#newSort(listing));
    return shown.map((row) => toDataRow(row, this.#spending?.measuredOf(row)));
  }

  #renderRows(listing: Listing): unknown {
    const { msg } = this.locale;
    const { sortable } = this.#match(listing);
    if (this.itemListClass && sortable.length > 0)
      return (this.#items ??= new this.itemListClass(this, this.#list.options)).render(this.#list.shown(sortable));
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
    const { msg } = this.locale;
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
    const hasIdField = !this.itemListClass || !!filter.id;
    return html`<div class="filters">
      ${field(msg('Filter by title'), 'title')} ${hasIdField ? field(msg('Filter by id'), 'id') : nothing}
      <select part="runtime" aria-label=${msg('Filter by runtime')} ?hidden=${!!this.instance} @change=${chooseRuntime}>
        ${[...new Set(['', ...listing.runtimes, filter.runtime])].map(option)}
      </select>
    </div>`;
  }

  #findMore(listing: Listing): void {
    this.requestUpdate();
    if (canFindMore(listing, this.#filter)) this.reload();
  }

  #renderNotes(listing: Loaded): unknown {
    const { locale } = this;
    const { rows } = this.#match(listing);
    const { byId, range, terms } = listing;
    const withoutGateway = locale.msg('Cost and tokens are not shown: they need the widgets’ gateway.');
    return renderNotes(locale, listing, {
      count: rows.length,
      isOutside: !!byId && rows[0] === byId && (byId.to < range.fromMs || byId.from >= range.toMs),
      aboutSpend: this.itemListClass
        ? ''
        : terms
          ? this.#spending?.renderBasis(rows, this.isUnderMetrics)
          : withoutGateway,
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-list': ConversationList;
  }
}
