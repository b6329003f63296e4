import { html, nothing } from 'lit';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { highlightRanges } from '../../src/conversation/search/search-terms.js';
import { bookmarkOf, findBookmark, type Bookmark } from '../../src/conversation/transcript/bookmark.js';
import { Folding } from '../../src/conversation/transcript/folding.js';
import {
  directoryRows,
  filteredRows,
  indexOfStep,
  streamRows,
  type TranscriptRow,
} from '../../src/conversation/transcript/rows.js';
import type { Widget } from '../shared/base/widget.js';
import { contentStyles } from '../shared/conversation/content/styles.js';
import type { Highlight } from '../shared/conversation/content/text-view.js';
import { LedgerController } from '../shared/conversation/ledger-controller.js';
import type { ConversationView, ViewHost, ViewInputs } from '../shared/conversation/conversation-view.js';
import { excerptMenuButton, exportButton } from '../shared/conversation/excerpt/buttons.js';
import type { RowActions, RowContext } from './context.js';
import { NewSteps } from './new-steps.js';
import { QUOTE_PAGE_ROWS, renderQuote } from './quote.js';
import { RowFocus } from './row-focus.js';
import { endOf, RowList, type Anchor } from './row-list.js';
import { estimatePx, renderRow, talkTallies } from './row-views.js';
import { cacheRewrites } from './step-views.js';
import { barStyles } from './styles/bars.js';
import { rowStyles } from './styles/rows.js';
import { renderPlaceBar, renderToolbar, streamsButton, type Place } from './toolbar.js';

type TranscriptHost = ViewHost<Widget & { quote: boolean }>;

/** A scroll position that still holds after a refresh has replaced the document. */
interface ScrollPlace {
  mark: Bookmark;
  topPx: number;
}

/** Where the next draw scrolls to: the end, else a step, else a position, else the top. */
interface Destination {
  isEnd?: boolean;
  stepId?: string;
  position?: ScrollPlace;
  takesFocus?: boolean;
}

/** Each mark is an element, and one letter can occur hundreds of times in a preview. */
const MAX_MARKS_PER_TEXT = 40;

const streamOf = (conversation: Conversation, { streamName }: Place) =>
  streamName === undefined ? 0 : Math.max(0, conversation.streamNamed(streamName));

/** One conversation's transcript: where the reader is in it, what is open, and the way back. */
export class TranscriptView implements ConversationView {
  static readonly styles = [contentStyles, barStyles, rowStyles];
  static readonly precomputed = [tokenTotals, talkTallies, cacheRewrites];

  readonly #host: TranscriptHost;
  readonly #ledger: LedgerController;
  readonly #folding = new Folding();
  readonly #newSteps = new NewSteps();
  #rendered?: RowContext;
  #filter?: string;
  /** Names the excerpt that the reader was last taken to the start of. */
  #excerptKey?: string;
  #quotedRows = QUOTE_PAGE_ROWS;
  #place: Place = {};
  /** The places that the Back button returns to. */
  #trail: { place: Place; position?: ScrollPlace }[] = [];
  #destination?: Destination;
  /** The selected step that needs no more scrolling: it was scrolled to already, or the reader clicked it. */
  #revealedId = '';
  #returnsToStep = 0;
  /** Names the text that is shown in full. Only one is, since each can be megabytes. */
  #fullTextKey = '';
  /** The rows, which are built again only when one of `causes` changes. */
  #built?: { causes: unknown[]; rows: readonly TranscriptRow[]; openFolds: ReadonlySet<number> };
  #drawn?: { list: RowList; focus: RowFocus; conversation: Conversation };

  constructor(host: TranscriptHost) {
    this.#host = host;
    this.#ledger = new LedgerController(host.element);
  }

  renderSubheading({ conversation }: ViewInputs): unknown {
    return conversation.summary?.title;
  }

  renderActions(inputs: ViewInputs): unknown {
    // A quote has no toolbar, and a subagent whose opener is left out has no other way in.
    const streams = this.#host.element.quote && this.#rendered ? streamsButton(this.#rendered) : nothing;
    return [streams, exportButton(this.#host, inputs, 'markdown'), exportButton(this.#host, inputs, 'file')];
  }

  render(inputs: ViewInputs): unknown {
    const { conversation } = inputs;
    // Only unfinished calls have tokens that the document lacks.
    if (inputs.isPrepared && tokenTotals(conversation).total.unreportedCalls > 0) this.#ledger.follow(inputs.shown);
    else this.#ledger.release();
    const before = this.#rendered;
    if (inputs.filter !== this.#filter) this.#followFilter(inputs);
    this.#filter = inputs.filter;
    this.#followExcerpt(inputs);
    if (this.#newSteps.notice(inputs)) this.#followGrowth(inputs);
    const { returnsToStep } = this.#host.element.inputs;
    if (returnsToStep !== this.#returnsToStep) this.#revealedId = '';
    this.#returnsToStep = returnsToStep;
    if (inputs.step !== this.#revealedId && (inputs.selectedStep >= 0 || !inputs.step)) {
      this.#revealedId = inputs.step;
      if (inputs.step) {
        this.#moveToStep(conversation, inputs.selectedStep);
        this.#folding.peekAt(inputs.step);
      }
    }
    const { rows, openFolds } = this.#build(inputs);
    const context = (this.#rendered = {
      ...inputs,
      openFolds,
      highlight: before?.search === inputs.search ? before.highlight : highlighter(inputs.search),
      isExpanded: (id) => this.#folding.isExpanded(id),
      fullTextKey: this.#fullTextKey,
      actions: this.#actions,
    });
    const { locale } = inputs;
    const isSettled = conversation.ended && (!inputs.filter || inputs.matches?.done);
    const placeBar = renderPlaceBar(context, this.#place, streamOf(conversation, this.#place), this.#goBack);
    if (this.#host.element.quote) return [placeBar, renderQuote(context, rows, this.#quotedRows, this.#quoteMore)];
    return html`${renderToolbar(context, this.#host, this.#goToHit)} ${placeBar}
      <div
        class="scroller ${inputs.filter ? 'filtered' : ''}"
        tabindex="-1"
        @keydown=${(event: KeyboardEvent) => this.#drawn?.focus.onKeyDown(event)}
        @focusin=${(event: FocusEvent) => this.#drawn?.focus.onFocusIn(event)}
        @focusout=${(event: FocusEvent) => this.#drawn?.focus.onFocusOut(event)}
      >
        <div class="canvas"><div class="rows" role="list" aria-label=${locale.msg('Steps')}></div></div>
        ${rows.length === 0 && isSettled ? html`<p class="no-rows muted">${locale.msg('No steps to show.')}</p>` : nothing}
      </div>
      ${this.#host.element.until ? nothing : this.#newSteps.render(locale, this.#goToEnd)}`;
  }

  updated(): void {
    if (this.#host.element.quote) this.#detach();
    else if (this.#host.isOnScreen())
      this.#drawRows(this.#host.element.renderRoot.querySelector<HTMLElement>('.scroller')!);
  }

  /** The scroll position is remembered for the next document. */
  release(): void {
    this.#ledger.release();
    this.#detach();
    this.#rendered = this.#built = undefined;
  }

  /** Draws the rows of the last `render` into its scroller. */
  #drawRows(scroller: HTMLElement): void {
    if (this.#drawn?.list.scroller !== scroller) this.#detach();
    const context = this.#context;
    const { conversation } = context;
    const { rows } = this.#built!;
    const { isEnd, position, stepId, takesFocus } = this.#destination ?? { position: this.#position() };
    const stepIndex = stepId === undefined ? -1 : this.#indexOfId(stepId);
    // A step that is already in view stays where it is.
    const kept = stepIndex < 0 ? position : this.#position();
    const keptIndex = kept ? findBookmark(conversation, rows, kept.mark) : -1;
    const drawn = (this.#drawn ??= this.#attach(scroller));
    const { list, focus } = drawn;
    this.#destination = undefined;

    if (drawn.conversation !== conversation) list.forgetHeights();
    drawn.conversation = conversation;
    const anchor = kept && keptIndex >= 0 ? { index: keptIndex, topPx: kept.topPx } : { index: 0, topPx: 0 };
    list.show(
      { keys: rows, estimatePx: (row) => estimatePx(conversation, row), renderRow: (row) => renderRow(context, row) },
      isEnd ? endOf(rows) : anchor,
      stepIndex,
    );
    if (stepIndex >= 0) {
      focus.activeKey = rows[stepIndex];
      const hit = list.elementAt(stepIndex)?.querySelector('mark');
      if (hit) list.revealInside(stepIndex, hit);
      focus.markTabStops();
    }
    if (takesFocus && isEnd) focus.focus(rows.length - 1);
    else if (takesFocus) focus.focus(stepIndex < 0 ? Math.max(0, keptIndex) : stepIndex);
  }

  get #context(): RowContext {
    return this.#rendered!;
  }

  #detach(): void {
    if (!this.#drawn) return;
    this.#destination ??= { position: this.#position(this.#drawn.list.lastAnchor) };
    this.#drawn.list.destroy();
    this.#drawn = undefined;
  }

  #attach(scroller: HTMLElement) {
    const list = new RowList(scroller, {
      drawn: () => focus.markTabStops(),
      reachedEnd: this.#onEndReached,
      crash: this.#host.crash,
    });
    const focus: RowFocus = new RowFocus(list);
    return { list, focus, conversation: this.#context.conversation };
  }

  #indexOfId(id: string): number {
    const { conversation } = this.#context;
    const step = conversation.indexOf(id);
    return step < 0 ? -1 : indexOfStep(conversation, this.#built!.rows, step);
  }

  #position(anchor?: Anchor): ScrollPlace | undefined {
    if (!this.#drawn?.list.keys.length) return undefined;
    const { list, focus, conversation } = this.#drawn;
    const { index, topPx } = anchor ?? list.anchor(focus.activeIndex);
    // A reader at the very top stays there, even if earlier rows arrive.
    if (index === 0 && topPx === 0) return undefined;
    return { mark: bookmarkOf(conversation, list.keys[index]), topPx };
  }

  #build({ conversation, filter, matches, selectedStep, excerpt }: ViewInputs) {
    // The selected step is shown even where the filter would drop it.
    const added = filter && !matches?.has(selectedStep) ? selectedStep : -1;
    const view = filter ? [matches, matches?.count, added] : [this.#place, this.#folding.revision];
    const causes = [conversation, conversation.revision, excerpt, ...view];
    if (this.#built?.causes.every((cause, index) => cause === causes[index])) return this.#built;
    const { listedOpenerId } = this.#place;
    let openFolds = new Set<number>();
    let rows: readonly TranscriptRow[];
    if (filter) rows = filteredRows(conversation, (step) => step === added || !!matches?.has(step));
    else if (listedOpenerId !== undefined) {
      rows = directoryRows(conversation, listedOpenerId ? conversation.indexOf(listedOpenerId) : -1, excerpt);
    } else {
      const stream = streamOf(conversation, this.#place);
      openFolds = this.#folding.openFolds(conversation, stream);
      rows = streamRows(conversation, stream, openFolds, excerpt);
    }
    return (this.#built = { causes, rows, openFolds });
  }

  /** Goes to where a new excerpt starts, and opens the folds that its ends lie in. */
  #followExcerpt({ conversation, excerpt, selectedStep }: ViewInputs): void {
    const { since, until } = this.#host.element;
    const key = excerpt?.key ?? (conversation.complete && conversation.summary?.excerpt ? 'saved' : undefined);
    if (key === this.#excerptKey) return;
    this.#excerptKey = key;
    this.#quotedRows = QUOTE_PAGE_ROWS;
    if (key === undefined) return;
    const shown = excerpt ?? conversation;
    const named = [since, until].map((id) => conversation.indexOf(id.trim())).find((step) => excerpt?.has(step));
    const stream =
      named === undefined
        ? conversation.streams.findIndex((_, index) => shown.stepsOf(index).length > 0)
        : conversation.steps.stream[named];
    const steps = shown.stepsOf(stream);
    if (steps.length === 0) return;
    this.#folding.unfold(conversation, steps.at(-1)!);
    this.#moveToStep(conversation, steps[0]);
    this.#destination = {};
    if (selectedStep >= 0) this.#moveToStep(conversation, selectedStep);
  }

  readonly #quoteMore = () => {
    this.#quotedRows += QUOTE_PAGE_ROWS;
    this.#host.requestUpdate();
  };

  /** A new filter changes all the rows, so scroll to the selected step, or else to the top. */
  #followFilter({ conversation, selectedStep }: ViewInputs): void {
    if (this.#destination?.takesFocus) return;
    if (selectedStep >= 0) this.#moveToStep(conversation, selectedStep);
    else this.#destination = {};
  }

  /** A reader who is at the end stays there. */
  #followGrowth(inputs: ViewInputs): void {
    if (!this.#drawn?.list.isAtEnd) return;
    this.#destination ??= { isEnd: true };
    if (this.#showsMainStream(inputs)) this.#newSteps.unseen = 0;
  }

  #showsMainStream({ conversation, filter }: ViewInputs): boolean {
    return !filter && this.#place.listedOpenerId === undefined && streamOf(conversation, this.#place) === 0;
  }

  readonly #onEndReached = () => {
    if (this.#newSteps.unseen === 0 || !this.#showsMainStream(this.#context)) return;
    this.#newSteps.unseen = 0;
    this.#host.requestUpdate();
  };

  readonly #goToEnd = () => {
    this.#goTo({});
    this.#trail = [];
    this.#destination = { isEnd: true, takesFocus: true };
  };

  #moveToStep(conversation: Conversation, step: number, takesFocus = false): void {
    const stream = conversation.steps.stream[step];
    if (stream !== streamOf(conversation, this.#place) || this.#place.listedOpenerId !== undefined) {
      this.#place = { streamName: conversation.streams[stream].name };
      this.#trail = [];
    }
    this.#folding.unfold(conversation, step);
    this.#destination = { stepId: conversation.idOf(step), takesFocus };
  }

  #goTo(place: Place): void {
    if (!this.#context.filter) this.#trail.push({ place: this.#place, position: this.#position() });
    this.#place = place;
    this.#destination = { takesFocus: true };
    this.#host.pick({ only: '' });
    this.#host.requestUpdate();
  }

  readonly #goBack = () => {
    const { conversation, excerpt } = this.#context;
    const stream = streamOf(conversation, this.#place);
    // Two streams can each claim to have started the other. `parentStream` has no cycles, so Back cannot go in circles.
    const openers = tokenTotals(conversation).parentStream[stream] >= 0 ? conversation.openersOf(stream) : [];
    const previous = this.#trail.pop();
    if (!previous && openers.length === 1 && excerpt?.has(openers[0]) !== false)
      return this.#actions.goToStep(openers[0]);
    this.#place = previous?.place ?? {};
    this.#destination = { position: previous?.position, takesFocus: true };
    this.#host.requestUpdate();
  };

  /** Scrolls to the hit even if it is already selected, since the reader may have scrolled away. */
  readonly #goToHit = (step: number) => {
    const id = this.#context.conversation.idOf(step);
    if (id === this.#context.step) this.#revealedId = '';
    this.#host.pick({ step: id });
    this.#host.requestUpdate();
  };

  readonly #actions: RowActions = {
    select: (step) => {
      const id = this.#context.conversation.idOf(step);
      this.#host.pick({ step: id });
      if (this.#host.element.step === id) this.#revealedId = id;
    },
    toggleStep: (step) => {
      const id = this.#context.conversation.idOf(step);
      this.#folding.setExpanded(id, !this.#folding.isExpanded(id));
      this.#actions.select(step);
      this.#host.requestUpdate();
    },
    toggleFold: (first) => {
      this.#folding.toggleFold(this.#context.conversation, first);
      this.#host.requestUpdate();
    },
    showFullText: (key) => {
      this.#fullTextKey = key;
      this.#host.requestUpdate();
    },
    enterStream: (stream) => this.#goTo({ streamName: this.#context.conversation.streams[stream].name }),
    listStreams: (opener) => this.#goTo({ listedOpenerId: opener < 0 ? '' : this.#context.conversation.idOf(opener) }),
    menuButton: (step) => (this.#host.element.quote ? nothing : excerptMenuButton(this.#host, this.#context, step)),
    goToStep: (step) => {
      this.#moveToStep(this.#context.conversation, step, true);
      this.#host.requestUpdate();
    },
  };
}

function highlighter(search: string): Highlight | undefined {
  return search.trim() ? (text) => highlightRanges(text, search).slice(0, MAX_MARKS_PER_TEXT) : undefined;
}
