import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import {
  canFindMore,
  filterRows,
  loadListing,
  rowKey,
  type Listing,
  type RowFilter,
} from '../../src/conversation/list/listing.js';
import type { InputName } from '../../src/inputs/names.js';
import { showsSecrets } from '../../src/inputs/parse.js';
import { str } from '../../src/text/locale.js';
import { describeBuckets } from '../../src/metrics/describe.js';
import type { ConversationRow } from '../../src/oap/conversation-list.js';
import { checkName } from '../../src/oap/known-names.js';
import { csvButton } from '../shared/ui/download.js';
import { ALERT, icon } from '../shared/ui/icons.js';
import { renderMessage } from '../shared/ui/messages.js';
import { SubjectWatch } from '../shared/base/subject-watch.js';
import { renderFrame } from '../shared/base/frame.js';
import { LoadController, type Run } from '../shared/base/load-controller.js';
import { Widget } from '../shared/base/widget.js';
import { listStyles } from '../shared/table/list-styles.js';
import { RowList } from '../shared/table/row-list.js';
import { conversationColumns, toCsvRows } from './columns.js';
import type { ItemList } from './item-list.js';

const READS: InputName[] = ['service', 'instance', 'from', 'to', 'timeZone', 'coldStage', 'secrets'];

const styles = css`
  :host {
    --_height: 380px;
  }
  .filters > :not(:first-child) {
    flex-basis: 13em;
  }
  .filters select {
    text-overflow: ellipsis;
  }
  .success {
    color: var(--_success);
  }
  .count {
    display: inline-block;
    min-width: 1.8em;
  }
  @container widget (max-width: 440px) {
    .filters {
      display: grid;
      grid-template-columns: 1fr 1fr;
    }
    .filters > :first-child {
      grid-column: 1 / -1;
    }
  }
`;

/**
 * An agent's conversations that overlap the range, newest activity first.
 * @tag conversation-list
 * @fires oap-select - The reader picked a row. `detail` holds the inputs that would change.
 * @csspart table - The scrolling table.
 * @csspart runtime - The runtime filter.
 * @csspart notes - The remarks at the bottom.
 */
export class ConversationList extends Widget<{ rows: ConversationRow[] }> {
  static override styles: CSSResultGroup = [listStyles, styles];

  /** @internal Set by the explorer while it shows the rows as a list, beside a conversation. */
  @property({ attribute: false }) itemListClass?: typeof ItemList;

  #items?: ItemList;
  readonly #filter: RowFilter = { title: '', id: '', runtime: '' };
  readonly #agent = new SubjectWatch();
  readonly #runtime = new SubjectWatch();
  readonly #loader = new LoadController<Listing>(this, {
    reads: () => READS,
    load: (run) => this.#load(run),
    isEmpty: ({ rows }) => rows.length === 0,
  });
  readonly #list = new RowList<ConversationRow>(this, {
    sort: { key: 'to', descending: true },
    columns: () => conversationColumns(this.locale, this.zone),
    keyOf: rowKey,
    selection: () => {
      const { conversation, conversationInstance: sender } = this;
      return (row) => row.conversation === conversation && (!sender || row.serviceInstanceName === sender);
    },
    pickOf: (row) => ({ conversation: row.conversation, conversationInstance: row.serviceInstanceName }),
    filter: (rows) => filterRows(rows, this.#filter),
    filterKey: () => JSON.stringify(this.#filter),
  });

  protected readData(): { rows: ConversationRow[] } | undefined {
    const listing = this.#loader.result;
    return listing && { rows: this.#list.shown(listing.rows).map((row) => ({ ...row })) };
  }

  protected defaultHeading(): string {
    return this.locale.msg('Conversations');
  }

  protected override render(): TemplateResult {
    const listing = this.#loader.result;
    if (!listing) return renderFrame(this);
    const subheading = this.#describeCoverage(listing);
    if (this.#loader.isEmpty) return renderFrame(this, { subheading, content: this.#renderEmpty(listing) });
    const { agent, rows } = listing;
    const toCsv = () => ({ name: `${this.defaultHeading()} ${agent}`, rows: toCsvRows(this.#list.shown(rows)) });
    const noMatchMessage = this.#filter.id.trim()
      ? this.locale.msg('Nothing in this range matches. With a whole id, Enter asks OAP for it.')
      : undefined;
    return renderFrame(this, {
      subheading,
      actions: csvButton(this.locale, toCsv),
      content: [
        this.#renderFilters(listing),
        this.#renderItems(rows) ?? this.#list.render(rows, noMatchMessage),
        this.#renderNotes(listing),
      ],
    });
  }

  async #load(run: Run<Listing>): Promise<Listing> {
    const { service, instance, from, to, zone: timeZone, coldStage } = this;
    const { client } = this;
    const filter = this.#filter;
    if (this.#agent.hasChanged(this.inputs, ['service'])) filter.title = filter.id = '';
    if (this.#runtime.hasChanged(this.inputs, READS)) filter.runtime = '';
    const listing = await loadListing(
      client,
      { service, instance, from, to, timeZone, coldStage, filter, showsSecrets: showsSecrets(this.secrets) },
      run,
    );
    const entity = { serviceName: listing.agent, serviceInstanceName: instance || undefined };
    await checkName(client, entity, { isEmpty: listing.rows.length === 0, coldStage }, run);
    return listing;
  }

  #describeCoverage({ agent, range }: Listing): string {
    const { locale, zone: timeZone } = this;
    return [
      this.inputs.own.has('service') && agent,
      this.instance,
      describeBuckets(locale, { ...range, bucket: 'minute' }, { timeZone, offsetMinutes: 0 }),
      timeZone,
      this.coldStage && locale.msg('cold stage'),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  #renderItems(rows: ConversationRow[]): unknown {
    const shown = this.#list.shown(rows);
    if (!this.itemListClass || shown.length === 0) return undefined;
    return (this.#items ??= new this.itemListClass(this)).render(shown);
  }

  #renderFilters(listing: Listing): unknown {
    const { msg } = this.locale;
    const filter = this.#filter;
    const runtimes = [...new Set(listing.rows.map((row) => row.serviceInstanceName)).add(filter.runtime)];
    const chooseRuntime = ({ target }: Event) => {
      filter.runtime = (target as HTMLSelectElement).value;
      this.requestUpdate();
      this.#findMore(listing);
    };
    const option = (name: string) =>
      html`<option value=${name} .selected=${live(name === filter.runtime)}>${name || msg('All runtimes')}</option>`;
    return html`<div class="filters">
      ${this.#list.renderSearchField(msg('Filter by title'), filter.title, (title) => (filter.title = title))}
      <div @change=${() => this.#findMore(listing)}>
        ${this.#list.renderSearchField(msg('Filter by id'), filter.id, (id) => (filter.id = id))}
      </div>
      <select part="runtime" aria-label=${msg('Filter by runtime')} ?hidden=${!!this.instance} @change=${chooseRuntime}>
        ${['', ...runtimes.filter(Boolean).sort()].map(option)}
      </select>
    </div>`;
  }

  #findMore(listing: Listing): void {
    if (canFindMore(listing, this.#filter)) this.reload();
  }

  #renderNotes(listing: Listing): unknown {
    const { locale } = this;
    const { msg } = locale;
    const { rows, reachedLimit } = listing;
    const [shown, total] = [this.#list.shown(rows).length, rows.length].map((count) => locale.number(count));
    const count =
      shown === total
        ? locale.plural(rows.length, msg(str`${total} conversation.`), msg(str`${total} conversations.`))
        : msg(str`Showing ${shown} of ${total}.`);
    return html`<p class="notes ${reachedLimit ? 'warning' : 'muted'}" part="notes">
      ${reachedLimit ? icon(ALERT) : nothing}
      <span><span role="status">${count}</span> ${this.#limitNote(reachedLimit)}</span>
    </p>`;
  }

  #limitNote(reachedLimit: boolean): string {
    const { msg } = this.locale;
    return reachedLimit
      ? msg('The list is probably incomplete: OAP’s limit counts rounds. Choose a runtime or enter an id to see more.')
      : msg('The list can be incomplete: OAP’s limit counts rounds.');
  }

  #renderEmpty({ reachedLimit }: Listing): unknown {
    const note = reachedLimit ? html`<p>${this.#limitNote(false)}</p>` : nothing;
    return renderMessage(this.locale.msg('No conversations in this range.'), note);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-list': ConversationList;
  }
}
