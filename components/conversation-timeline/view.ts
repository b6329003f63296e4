import { html, nothing } from 'lit';
import { SCRIPT_FAILED } from '../../src/async/deferred.js';
import { verificationOf } from '../../src/conversation/model/verification.js';
import { searchWarning } from '../../src/conversation/search/search-warning.js';
import { countSteps } from '../../src/conversation/model/vocabulary.js';
import { ZOOM_STEP } from '../../src/conversation/timeline/scale.js';
import type { TimeRange } from '../../src/time/range.js';
import { formatDuration } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import type { ConversationView, ViewHost, ViewInputs } from '../shared/conversation/conversation-view.js';
import { excerptMenuButton, exportButton } from '../shared/conversation/excerpt/buttons.js';
import { addStyles } from '../shared/ui/add-styles.js';
import { ALERT, CHECK, icon } from '../shared/ui/icons.js';
import { INTERACTION_CODE } from './interaction-code.js';
import { FAILURE_SHAPE, MISS_SHAPE } from './pen.js';
import { Stage } from './stage.js';
import { timelineStyles } from './styles.js';

const ZOOM_IN = 'M3.5 8h9M8 3.5v9';
const ZOOM_OUT = 'M3.5 8h9';
const FIT = 'M2 3.5v9M14 3.5v9M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2';
const UNFOLD = 'M2.5 8h11M5.5 4.5 8 2l2.5 2.5M5.5 11.5 8 14l2.5-2.5';
const FOLD = 'M2.5 8h11M5.5 2.5 8 5l2.5-2.5M5.5 13.5 8 11l2.5 2.5';
const HIT_SHAPE = 'M5 4h6v8H5z';
const SOLID_LINE = 'M1 8h13';
const DASHED_LINE = 'M1 8h2m3.5 0h2M12 8h2';
/** A timeline that nobody has touched by then fetches its code for input anyway, so that the first click need not wait. */
const PREFETCH_AFTER_MS = 3000;

type TimelineHost = ViewHost<{ compact: boolean }>;

/** The timeline's buttons, verification and legend, around the `Stage` that paints the canvas. */
export class TimelineView implements ConversationView {
  static readonly styles = [timelineStyles];

  readonly #host: TimelineHost;
  readonly #stage: Stage;
  /** The stage watches its size for as long as this connection to the page lasts. */
  #connection?: AbortSignal;
  /** The id of the conversation that the zoom and the scroll belong to. */
  #conversationId?: string;
  /** How many pages of the verification's lists are shown; 0 while it is closed. */
  #verificationPages = 0;
  #loadingInteraction?: Promise<void>;
  #lacksInteraction = false;

  constructor(host: TimelineHost) {
    this.#host = host;
    this.#stage = new Stage({
      select: (step) => this.#select(step),
      loadInteraction: () => this.#loadInteraction(),
      onFirstInput: () => this.#addInteractionStyles(),
      crash: host.crash,
    });
    setTimeout(prefetchInteraction, PREFETCH_AFTER_MS);
  }

  get visibleRange(): TimeRange | undefined {
    return this.#stage.scale()?.range;
  }

  renderSubheading({ conversation, locale }: ViewInputs): unknown {
    const { summary, streams, stepCount, ended } = conversation;
    const talks = ended ? conversation.talks.length : (summary?.talks ?? 0);
    const subagents = streams.filter(({ role }) => role === 'child').length;
    const [talkCount, subagentCount] = [locale.number(talks), locale.number(subagents)];
    const lengthMs = summary?.from && summary.to - summary.from;
    const facts = [
      countSteps(locale, ended ? stepCount : (summary?.steps ?? stepCount)),
      locale.plural(talks, locale.msg(str`${talkCount} talk`), locale.msg(str`${talkCount} talks`)),
      subagents &&
        locale.plural(
          subagents,
          locale.msg(str`${subagentCount} subagent`),
          locale.msg(str`${subagentCount} subagents`),
        ),
      lengthMs && lengthMs > 0 && formatDuration(locale, lengthMs),
    ];
    return html`<bdi
      >${facts.filter(Boolean).map((fact, index) => [index > 0 ? ' · ' : '', html`<span class="fact">${fact}</span>`])}</bdi
    >`;
  }

  renderActions(inputs: ViewInputs): unknown {
    const { conversation, locale } = inputs;
    const { element } = this.#host;
    const button = (label: string, path: string, action: () => void) =>
      html`<button
        class="quiet"
        title=${label}
        aria-label=${label}
        ?disabled=${conversation.stepCount === 0}
        @click=${action}
      >
        ${icon(path)}
      </button>`;
    return [
      this.#renderVerificationButton(inputs),
      button(
        element.compact ? locale.msg('Show all lanes') : locale.msg('Fold the empty and minor lanes away'),
        element.compact ? UNFOLD : FOLD,
        () => (element.compact = !element.compact),
      ),
      button(locale.msg('Zoom out'), ZOOM_OUT, () => this.#stage.zoomBy(1 / ZOOM_STEP)),
      button(locale.msg('Zoom in'), ZOOM_IN, () => this.#stage.zoomBy(ZOOM_STEP)),
      button(locale.msg('Show the whole conversation'), FIT, () => this.#stage.zoomBy(0)),
      excerptMenuButton(this.#host, inputs, inputs.step ? conversation.indexOf(inputs.step) : -1, () =>
        this.#stage.scale()?.isWhole ? undefined : this.visibleRange,
      ),
      exportButton(this.#host, inputs, 'file'),
    ];
  }

  renderAboveEmpty(inputs: ViewInputs): unknown {
    return this.#renderVerification(inputs);
  }

  render(inputs: ViewInputs): unknown {
    const problems = inputs.conversation.summary?.problems ?? [];
    const warning = this.#lacksInteraction
      ? SCRIPT_FAILED(inputs.locale)
      : searchWarning(inputs.locale, inputs.lacksSearchCode);
    return html`${this.#renderVerification(inputs)}
      <p class="problem" ?hidden=${problems.length === 0 || this.#verificationPages > 0}>
        ${icon(ALERT)}<bdi class="ellipsis">${problems.slice(0, 3).join(' · ')}</bdi>
      </p>
      ${warning ? html`<p class="problem" role="status">${icon(ALERT)}<span>${warning}</span></p>` : nothing}
      ${this.#stage.root} ${renderLegend(inputs)}`;
  }

  updated(inputs: ViewInputs): void {
    const { conversation } = inputs;
    const { element } = this.#host;
    const connection = this.#host.connection();
    if (connection !== this.#connection) this.#stage.watch(connection);
    this.#connection = connection;
    if (conversation.id !== this.#conversationId) this.#stage.reset();
    this.#conversationId = conversation.id;
    if (inputs.step && !INTERACTION_CODE.isLoaded && !this.#lacksInteraction) void this.#loadInteraction();
    this.#stage.show(
      this.#host.isOnScreen()
        ? { ...inputs, isCompact: element.compact, returnsToStep: element.inputs.returnsToStep }
        : undefined,
    );
  }

  async drawn(): Promise<void> {
    await this.#loadingInteraction;
    await this.#stage.drawn();
  }

  release(): void {
    this.#stage.release();
  }

  #loadInteraction(): Promise<void> {
    return (this.#loadingInteraction ??= INTERACTION_CODE.tryLoad().then((code) => {
      this.#loadingInteraction = undefined;
      this.#lacksInteraction = !code;
      this.#host.requestUpdate();
      this.#host.updateNow();
    }));
  }

  #addInteractionStyles(): void {
    addStyles(this.#host.element, [INTERACTION_CODE.module.interactionStyles]);
  }

  #select(step: string): void {
    this.#host.pick({ step });
    // Keys can come faster than updates, and the next one must move on from this step.
    this.#host.updateNow();
  }

  #renderVerificationButton({ conversation, locale }: ViewInputs): unknown {
    const { level, name } = verificationOf(locale, conversation);
    const label = locale.msg(str`Verification: ${name}`);
    return html`<button
      class="quiet ${level}"
      title=${label}
      aria-label=${label}
      aria-expanded=${this.#verificationPages > 0}
      @click=${() => this.#showVerification(this.#verificationPages ? 0 : 1)}
    >
      ${icon(level === 'verified' ? CHECK : ALERT)}<span class="state-name">${name}</span>
    </button>`;
  }

  #renderVerification({ locale, conversation }: ViewInputs): unknown {
    const pages = this.#verificationPages;
    if (pages === 0) return nothing;
    return INTERACTION_CODE.module.renderVerification(
      locale,
      conversation,
      pages,
      () => void this.#showVerification(pages + 1),
    );
  }

  async #showVerification(pages: number): Promise<void> {
    if (!INTERACTION_CODE.isLoaded) await this.#loadInteraction();
    if (!INTERACTION_CODE.isLoaded) return;
    this.#addInteractionStyles();
    this.#verificationPages = pages;
    this.#host.requestUpdate();
  }
}

const prefetchInteraction = () => void INTERACTION_CODE.tryLoad();

function renderLegend({ locale, step, matches }: ViewInputs): unknown {
  const key = (label: string, path: string, className = '') =>
    html`<span class=${className}>${icon(path)}${label}</span>`;
  const count = locale.number(matches?.count ?? 0);
  const hits =
    matches && locale.plural(matches.count, locale.msg(str`${count} match`), locale.msg(str`${count} matches`));
  return html`<div class="legend muted">
    ${hits ? key(hits, HIT_SHAPE, 'hit-key') : nothing} ${key(locale.msg('Failure'), FAILURE_SHAPE, 'failure-key')}
    ${key(locale.msg('Cache miss'), MISS_SHAPE, 'miss-key')}
    ${step ? [key(locale.msg('Exact link'), SOLID_LINE), key(locale.msg('Inferred link'), DASHED_LINE)] : nothing}
    <span class="hint">${locale.msg('Ctrl + wheel zooms, dragging pans')}</span>
  </div>`;
}
