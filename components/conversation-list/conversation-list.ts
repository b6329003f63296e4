import type { CSSResultGroup, PropertyValues, TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Deferred } from '../../src/async/deferred.js';
import type { RowFilter } from '../../src/conversation/list/filter.js';
import { loadListing } from '../../src/conversation/list/listing.js';
import type { InputName } from '../../src/inputs/names.js';
import { parseKeyword, showsSecrets } from '../../src/inputs/parse.js';
import { checkName } from '../../src/oap/known-names.js';
import { isAllAgents } from '../../src/oap/server.js';
import { renderFrame } from '../shared/base/frame.js';
import { LoadController, type Run } from '../shared/base/load-controller.js';
import { SubjectWatch } from '../shared/base/subject-watch.js';
import { Widget } from '../shared/base/widget.js';
import { listStyles } from '../shared/table/list-styles.js';
import type { ConversationListRow } from './columns.js';
import type { ItemList } from './item-list.js';
import { SORTS, type Loaded } from './list-host.js';
import type { RowsView } from './rows-view.js';
import { conversationListStyles } from './styles.js';

const READS: InputName[] = ['service', 'instance', 'from', 'to', 'timeZone', 'coldStage', 'secrets', 'prices'];
const VIEW_CODE = new Deferred(() => import('./rows-view.js'));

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

  /** Made with the first listing. */
  #view?: RowsView;
  readonly #filter: RowFilter = { title: '', id: '', runtime: '' };
  readonly #agent = new SubjectWatch();
  readonly #runtime = new SubjectWatch();
  readonly #loader = new LoadController<Loaded>(this, {
    reads: () => READS,
    checkInputs: () => parseKeyword('sort', this.sort, SORTS),
    load: (run) => this.#load(run),
    isEmpty: ({ rows, byId }) => rows.length === 0 && !byId,
  });

  protected readData(): { rows: ConversationListRow[] } | undefined {
    const listing = this.#loader.result;
    return listing && { rows: this.#view!.dataRows(listing) };
  }

  protected defaultHeading(): string {
    return this.locale.msg('Conversations');
  }

  protected override render(): TemplateResult {
    const listing = this.#loader.result;
    if (listing) this.#makeView();
    return this.#view?.render(listing) ?? renderFrame(this);
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    this.#view?.updated();
  }

  /** A listing can also come from the element that this one replaces, by when the code has arrived too. */
  #makeView(): void {
    this.#view ??= new VIEW_CODE.module.RowsView(this, this.#filter);
  }

  async #load(run: Run<Loaded>): Promise<Loaded> {
    const { client, service, instance, from, to, zone: timeZone, coldStage } = this;
    const filter = this.#filter;
    if (this.#agent.hasChanged(this.inputs, ['service'])) filter.title = filter.id = '';
    if (this.#runtime.hasChanged(this.inputs, READS)) filter.runtime = '';
    if (run.reason === 'inputs') this.#view?.stopMeasuring();
    const query = { service, instance, from, to, timeZone, coldStage, showsSecrets: showsSecrets(this.secrets) };
    const [listing, code] = await Promise.all([
      loadListing(client, { ...query, inWholeBuckets: this.isUnderMetrics, filter: { ...filter } }, run),
      VIEW_CODE.load(),
    ]);
    this.#makeView();
    if (!isAllAgents(listing.agent)) {
      const entity = { serviceName: listing.agent, serviceInstanceName: instance || undefined };
      await checkName(client, entity, { isEmpty: listing.rows.length === 0, coldStage }, run);
    }
    if (!client.servesLedgers) return listing;
    const prices = await code.loadPrices(this.prices, run);
    return { ...listing, terms: { range: listing.range, prices, coldStage } };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-list': ConversationList;
  }
}
