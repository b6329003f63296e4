import { css, html, nothing } from 'lit';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import type { TimeRange } from '../../src/time/range.js';
import { Deferred } from '../../src/async/deferred.js';
import { formatDuration } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { ConversationWidget, type ConversationDocument } from '../shared/conversation/conversation-widget.js';
import { saveBlob } from '../shared/ui/download.js';
import { ALERT, CHECK, DOWNLOAD, icon } from '../shared/ui/icons.js';
import { widgetStyles } from '../shared/ui/styles.js';
import type { Stage } from './stage.js';

const ZOOM_IN = 'M3.5 8h9M8 3.5v9';
const ZOOM_OUT = 'M3.5 8h9';
const FIT = 'M2 3.5v9M14 3.5v9M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2';

const BODY = new Deferred(() => import('./body.js'));

/**
 * Every stream's steps in time, on a canvas that zooms from days to milliseconds.
 * @tag conversation-timeline
 */
export class ConversationTimeline extends ConversationWidget {
  static override styles = [
    widgetStyles,
    css`
      :host {
        --_height: 440px;
      }
    `,
  ];

  protected override readonly body = BODY;

  #stage?: Stage;
  #watchedFor?: AbortSignal;
  /** The id of the conversation that the zoom and the scroll belong to. */
  #viewedId?: string;
  /** How many pages of the verification's lists are shown; 0 while it is closed. */
  #verificationPages = 0;

  /** The time between the canvas's left and right edges, or null until it is drawn or without any times. */
  get visibleRange(): TimeRange | null {
    return (this.result?.conversation.hasTimes && this.#stage?.scale()?.range) || null;
  }

  protected defaultHeading(): string {
    return this.result?.conversation.summary?.title || this.locale.msg('Timeline');
  }

  protected override renderSubheading({ conversation }: ConversationDocument): unknown {
    const { locale } = this;
    const { summary, streams, stepCount, ended } = conversation;
    const talks = ended ? conversation.talks.length : (summary?.talks ?? 0);
    const subagents = streams.filter(({ role }) => role === 'child').length;
    const [talkCount, subagentCount] = [locale.number(talks), locale.number(subagents)];
    const lengthMs = summary?.from && summary.to - summary.from;
    const { countSteps } = this.body.module;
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

  protected override renderActions({ conversation }: ConversationDocument): unknown {
    const { locale } = this;
    const { ZOOM_STEP } = this.body.module;
    const button = (label: string, path: string, action: () => void, isEnabled = conversation.stepCount > 0) =>
      html`<button class="quiet" title=${label} aria-label=${label} ?disabled=${!isEnabled} @click=${action}>
        ${icon(path)}
      </button>`;
    return [
      this.#renderState(conversation),
      button(locale.msg('Zoom out'), ZOOM_OUT, () => this.#stage?.zoomBy(1 / ZOOM_STEP)),
      button(locale.msg('Zoom in'), ZOOM_IN, () => this.#stage?.zoomBy(ZOOM_STEP)),
      button(locale.msg('Show the whole conversation'), FIT, () => this.#stage?.zoomBy(0)),
      button(
        locale.msg('Save the conversation as a file'),
        DOWNLOAD,
        () => void this.#save(conversation),
        conversation.complete,
      ),
    ];
  }

  protected override renderEmpty(): unknown {
    return [this.#renderVerification(), super.renderEmpty()];
  }

  protected renderContent({ conversation }: ConversationDocument): unknown {
    const { locale, found } = this;
    const { FAILURE_SHAPE, MISS_SHAPE, Stage } = this.body.module;
    const problems = conversation.summary?.problems ?? [];
    const key = (label: string, path: string, className = '') =>
      html`<span class=${className}>${icon(path)}${label}</span>`;
    const count = locale.number(found?.count ?? 0);
    const hits =
      found && locale.plural(found.count, locale.msg(str`${count} match`), locale.msg(str`${count} matches`));
    this.#stage ??= new Stage({ select: (step) => this.#select(step), crash: (error) => this.crash(error) });
    return html`${this.#renderVerification()}
      <p class="problem" ?hidden=${problems.length === 0 || this.#verificationPages > 0}>
        ${icon(ALERT)}<bdi class="ellipsis">${problems.slice(0, 3).join(' · ')}</bdi>
      </p>
      ${this.#stage.root}
      <div class="legend muted">
        ${hits ? key(hits, 'M5 4h6v8H5z', 'hit-key') : nothing}
        ${key(locale.msg('Failure'), FAILURE_SHAPE, 'failure-key')}
        ${key(locale.msg('Cache miss'), MISS_SHAPE, 'miss-key')}
        ${this.step ? [key(locale.msg('Exact link'), 'M1 8h13'), key(locale.msg('Inferred link'), 'M1 8h2m3.5 0h2M12 8h2')] : nothing}
        <span class="hint">${locale.msg('Ctrl + wheel zooms, dragging pans')}</span>
      </div>`;
  }

  protected override updated(): void {
    const { connection, locale, zone, step, found } = this;
    const conversation = this.result?.conversation;
    const stage = this.#stage;
    if (!stage) return;
    if (connection !== this.#watchedFor) stage.watch((this.#watchedFor = connection));
    if (!conversation) return stage.clear(true);
    if (conversation.id !== this.#viewedId) stage.clear(false);
    this.#viewedId = conversation.id;
    stage.show(this.isOnScreen ? { conversation, step, found, locale, zone } : undefined);
  }

  protected override drawn(): Promise<void> | undefined {
    return this.#stage?.drawn();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stage?.clear(true);
  }

  #select(step: string): void {
    this.pick({ step });
    // At once, so that the next key starts from here.
    this.performUpdate();
  }

  #renderState({ state }: Conversation): unknown {
    const { msg } = this.locale;
    const [className, name] =
      state === 'verified'
        ? [state, msg('Verified')]
        : state === 'mismatch'
          ? [state, msg('Digest mismatch')]
          : ['incomplete', state === 'incomplete' ? msg('Incomplete') : msg('Not verified')];
    const label = msg(str`Verification: ${name}`);
    return html`<button
      class="quiet ${className}"
      title=${label}
      aria-label=${label}
      aria-expanded=${this.#verificationPages > 0}
      @click=${() => this.#showVerification(this.#verificationPages ? 0 : 1)}
    >
      ${icon(state === 'verified' ? CHECK : ALERT)}<span class="state-name">${name}</span>
    </button>`;
  }

  #renderVerification(): unknown {
    const pages = this.#verificationPages;
    if (pages === 0) return nothing;
    const showMore = () => this.#showVerification(pages + 1);
    return this.body.module.renderVerification(this.locale, this.result!.conversation, pages, showMore);
  }

  #showVerification(pages: number): void {
    this.#verificationPages = pages;
    this.requestUpdate();
  }

  async #save(conversation: Conversation): Promise<void> {
    saveBlob(await conversation.toBlob(), conversation.summary?.title || conversation.id, 'asz.view.json');
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-timeline': ConversationTimeline;
  }
}
