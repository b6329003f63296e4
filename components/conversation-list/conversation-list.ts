import { css, html, nothing, type CSSResultGroup } from 'lit';
import { live } from 'lit/directives/live.js';
import {
  canFindMore,
  filterRows,
  loadListing,
  rowKey,
  type Listing,
  type RowFilter,
} from '../../src/conversation/list/listing.js';
import type { InputName, InputValues } from '../../src/inputs/names.js';
import { str } from '../../src/text/locale.js';
import { describeBuckets } from '../../src/metrics/describe.js';
import type { ConversationRow } from '../../src/oap/conversation-list.js';
import { checkName } from '../../src/oap/known-names.js';
import type { CsvFile } from '../shared/ui/download.js';
import { ALERT, icon } from '../shared/ui/icons.js';
import { renderMessage } from '../shared/ui/messages.js';
import { SubjectWatch } from '../shared/base/subject-watch.js';
import { ListWidget } from '../shared/table/list-widget.js';
import { Table, type Column } from '../shared/table/table.js';
import type { Run } from '../shared/base/load-controller.js';
import { conversationColumns, toCsvRows } from './columns.js';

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
 */
export class ConversationList extends ListWidget<Listing, ConversationRow, ConversationRow> {
  static override styles: CSSResultGroup = [ListWidget.styles, styles];

  protected readonly reads: InputName[] = ['service', 'instance', 'from', 'to', 'timeZone', 'coldStage'];
  protected readonly table = new Table<ConversationRow>(this, { key: 'to', descending: true });
  readonly #filter: RowFilter = { title: '', id: '', runtime: '' };
  readonly #agent = new SubjectWatch();
  readonly #runtime = new SubjectWatch();

  protected async load(run: Run<Listing>): Promise<Listing> {
    const { service, instance, from, to, zone: timeZone, coldStage } = this;
    const { client } = this;
    const filter = this.#filter;
    if (this.#agent.hasChanged(this.inputs, ['service'])) filter.title = filter.id = '';
    if (this.#runtime.hasChanged(this.inputs, this.reads)) filter.runtime = '';
    const listing = await loadListing(client, { service, instance, from, to, timeZone, coldStage, filter }, run);
    const entity = { serviceName: listing.agent, serviceInstanceName: instance || undefined };
    await checkName(client, entity, { isEmpty: this.isEmpty(listing), coldStage }, run);
    return listing;
  }

  protected defaultHeading(): string {
    return this.locale.msg('Conversations');
  }

  protected columns(): Column<ConversationRow>[] {
    return conversationColumns(this.locale, this.zone);
  }

  protected keyOf(row: ConversationRow): string {
    return rowKey(row);
  }

  protected selection(): (row: ConversationRow) => boolean {
    const { conversation, conversationInstance: sender } = this;
    return (row) => row.conversation === conversation && (!sender || row.serviceInstanceName === sender);
  }

  protected pickOf(row: ConversationRow): InputValues {
    return { conversation: row.conversation, conversationInstance: row.serviceInstanceName };
  }

  protected toDataRow(row: ConversationRow): ConversationRow {
    return { ...row };
  }

  protected toCsv(rows: readonly ConversationRow[], { agent }: Listing): CsvFile {
    return { name: `${this.defaultHeading()} ${agent}`, rows: toCsvRows(rows) };
  }

  protected filterKey(): string {
    return JSON.stringify(this.#filter);
  }

  protected filter(rows: ConversationRow[]): ConversationRow[] {
    return filterRows(rows, this.#filter);
  }

  protected override noMatchMessage(): string {
    return this.#filter.id.trim()
      ? this.locale.msg('Nothing in this range matches. With a whole id, Enter asks OAP for it.')
      : super.noMatchMessage();
  }

  protected override renderSubheading({ agent, range }: Listing): string {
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

  protected renderFilters(listing: Listing): unknown {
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
      ${this.renderSearchField(msg('Filter by title'), filter.title, (title) => (filter.title = title))}
      <div @change=${() => this.#findMore(listing)}>
        ${this.renderSearchField(msg('Filter by id'), filter.id, (id) => (filter.id = id))}
      </div>
      <select aria-label=${msg('Filter by runtime')} ?hidden=${!!this.instance} @change=${chooseRuntime}>
        ${['', ...runtimes.filter(Boolean).sort()].map(option)}
      </select>
    </div>`;
  }

  #findMore(listing: Listing): void {
    if (canFindMore(listing, this.#filter)) this.reload();
  }

  protected renderNotes(listing: Listing): unknown {
    const { locale } = this;
    const { msg } = locale;
    const { rows, reachedLimit } = listing;
    const [shown, total] = [this.shownRows(listing).length, rows.length].map((count) => locale.number(count));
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

  protected override renderEmpty(): unknown {
    const note = this.result?.reachedLimit ? html`<p>${this.#limitNote(false)}</p>` : nothing;
    return renderMessage(this.locale.msg('No conversations in this range.'), note);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-list': ConversationList;
  }
}
