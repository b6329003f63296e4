import { WidgetError } from '../../src/widget-error.js';
import { contentStyles } from '../shared/content/styles.js';
import { ConversationWidget, type ConversationDocument } from '../shared/conversation-widget.js';
import { widgetStyles } from '../shared/styles.js';
import type { Run } from '../shared/widget.js';
import { barStyles } from './styles/bars.js';
import { markdownStyles } from './styles/markdown.js';
import { rowStyles } from './styles/rows.js';
import type { TranscriptView } from './view.js';

let View: typeof TranscriptView | undefined;

/** The Markdown lexer and the virtualizer cost nothing until a transcript is on the page. */
async function loadView(): Promise<void> {
  const module = await import('./view.js').catch(() => {
    throw new WidgetError('script-failed', ({ msg }) =>
      msg('The transcript code could not be loaded. Reload the page.'),
    );
  });
  View = module.TranscriptView;
}

/**
 * A conversation to read and search: input, the folded work, reply.
 * @tag conversation-transcript
 * @csspart toolbar - The search box and the filter.
 * @csspart input - A message from outside the agent.
 * @csspart reply - The agent's answer.
 */
export class ConversationTranscript extends ConversationWidget {
  static override styles = [widgetStyles, contentStyles, barStyles, rowStyles, markdownStyles];

  #viewLoaded?: Promise<void>;
  #current?: { conversationKey: string; view: TranscriptView };

  protected defaultHeading(): string {
    return this.locale.msg('Transcript');
  }

  protected override async load(run: Run<ConversationDocument>): Promise<ConversationDocument | undefined> {
    this.#viewLoaded = loadView().then(() => this.requestUpdate());
    const [shown] = await Promise.all([super.load(run), this.#viewLoaded]);
    return shown;
  }

  protected override drawn(): Promise<unknown> | undefined {
    return this.#viewLoaded?.then(() => this.updateComplete);
  }

  protected override renderSubheading({ conversation }: ConversationDocument): unknown {
    return conversation.summary?.title;
  }

  protected renderContent(shown: ConversationDocument): unknown {
    if (!View) return this.renderLoading();
    const conversationKey = this.inputs.conversationKey();
    if (this.#current?.conversationKey !== conversationKey) {
      const view = new View({
        pick: (picked) => this.pick(picked),
        currentStep: () => this.step,
        requestUpdate: () => this.requestUpdate(),
        crash: (error) => this.crash(error),
      });
      this.#current?.view.release();
      this.#current = { conversationKey, view };
    }
    const { locale, zone, step, selectedStep, search, filter, found: matches } = this;
    return this.#current.view.render({ shown, locale, zone, step, selectedStep, search, filter, matches });
  }

  protected override updated(): void {
    const scroller = this.renderRoot.querySelector<HTMLElement>('.scroller');
    if (!scroller) this.#current?.view.release();
    else if (this.isOnScreen) this.#current?.view.draw(scroller);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#current?.view.release();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'conversation-transcript': ConversationTranscript;
  }
}
