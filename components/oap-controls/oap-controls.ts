import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { parseName } from '../../src/inputs/parse.js';
import { str } from '../../src/text/locale.js';
import { describeBuckets, describeCut } from '../../src/metrics/describe.js';
import { findRuntimes } from '../../src/metrics/runtimes.js';
import type { OapClient } from '../../src/oap/client.js';
import { ALL_AGENTS, findAgents, isAllAgents } from '../../src/oap/server.js';
import { DEFAULT_FROM, DEFAULT_TO, parseRange, type TimeRange } from '../../src/time/range.js';
import { renderRetryButton } from '../shared/base/frame.js';
import { LoadController, type Run } from '../shared/base/load-controller.js';
import { chooseRange, pick } from '../shared/base/picks.js';
import { themeClasses, unlessInvalid } from '../shared/base/settings.js';
import { Widget } from '../shared/base/widget.js';
import { renderFailure } from '../shared/ui/messages.js';
import { widgetStyles } from '../shared/ui/styles.js';
import { findPreset, rangePresets, refreshChoices, type Choice } from './choices.js';
import { RangeDraft } from './range-draft.js';
import { ScopeWatch } from './scope-watch.js';
import { controlsStyles } from './styles.js';

const CURRENT = 'current';
const CUSTOM = 'custom';

/** The names on offer. */
export interface Choices {
  agents: string[];
  runtimes: string[];
}

interface Loaded extends Choices {
  /** OAP's limit on names, if the runtimes reached it. */
  cutAt?: number;
}

/**
 * Agent, runtime, range, comparison and refresh pickers for its scope. They stay usable when an input is wrong, since they are
 * how the reader puts it right.
 * @tag oap-controls
 * @fires oap-select - The reader chose something. `detail` holds the inputs that would change.
 * @fires oap-range - The reader chose a range. `detail` is `{fromMs, toMs}`.
 */
export class OapControls extends Widget<Choices> {
  static override styles: CSSResultGroup = [widgetStyles, controlsStyles];

  /** @internal Set by the dashboard while only its overview compares. */
  @property({ attribute: false }) comparesSome = false;

  readonly #loader = new LoadController<Loaded>(this, {
    reads: () => ['from', 'to', 'timeZone'],
    // Not in `reads`, where a leftover `${agent}` would fail the load before the real agents could be offered.
    ownInputs: () => [this.service],
    load: (run) => this.#load(run),
  });
  readonly #scope = new ScopeWatch(this);
  /** Kept when a load fails on the agent or the range, so that the reader can still pick another. */
  #server?: { client: OapClient; agents: string[]; skewMs: number };
  #draft?: RangeDraft;
  /** The range and zone that `#draft` started from. */
  #draftOf = '';

  #load(run: Run<Loaded>): Promise<Loaded> {
    const { client, service, from, to, zone: timeZone } = this;
    if (this.#server?.client !== client) this.#server = undefined;
    return client.withServer(run, async (server) => {
      run.signal.throwIfAborted();
      const agents = server.agents.map(({ name }) => name);
      this.#server = { client, agents, skewMs: server.nowMs - Date.now() };
      this.requestUpdate();
      const { fromMs } = parseRange({ from, to, timeZone }, server.nowMs);
      if (!service && agents.length > 1) return { agents, runtimes: [] };
      const chosen = findAgents(server, parseName('service', service));
      const { names, cutAt } = await findRuntimes(client, chosen, fromMs, server, run);
      return { agents, runtimes: names, cutAt };
    });
  }

  protected readData(): Choices | undefined {
    const loaded = this.#loader.result;
    return loaded && { agents: [...loaded.agents], runtimes: [...loaded.runtimes] };
  }

  protected defaultHeading(): string {
    return this.locale.msg('Agent and time range');
  }

  protected override willUpdate(): void {
    const shown = JSON.stringify([this.from, this.to, this.timeZone]);
    if (this.#draft && shown !== this.#draftOf) this.#draft = this.#newDraft();
    this.#draftOf = shown;
  }

  protected override render(): TemplateResult {
    const { locale } = this;
    const cutAt = this.#loader.result?.cutAt;
    return html`<div
      class="frame ${themeClasses(this)}"
      part="frame"
      role="group"
      aria-label=${this.shownHeading}
      @keydown=${this.#cancelOnEscape}
    >
      ${this.#renderPickers()} ${this.#renderDraft()}
      ${cutAt ? html`<p class="note muted">${describeCut(locale, cutAt)}</p>` : nothing} ${this.#renderFailure()}
    </div>`;
  }

  #renderFailure(): unknown {
    if (!this.#scope.failed) return nothing;
    const { widget, loader, failure } = this.#scope.failed;
    return renderFailure({
      locale: this.locale,
      timeZone: this.zone,
      failure,
      keepsData: widget !== this && !!loader.loadedMs,
      loadedMs: loader.loadedMs,
      nextTryMs: loader.nextLoadMs,
      actions: renderRetryButton(widget),
    });
  }

  #renderPickers(): TemplateResult {
    const { msg } = this.locale;
    const { choices, current } = refreshChoices(this.locale, this.refresh);
    return html`<div class="row">
      <div class="group">${this.#renderAgent()} ${this.#renderRuntime()}</div>
      <div class="group">
        ${this.#renderRange()} ${this.#renderCompare()}
        ${this.#renderSelect('refresh', msg('Refresh'), choices, current, (refresh) => pick(this, { refresh }))}
      </div>
    </div>`;
  }

  #renderSelect(id: string, label: string, choices: Choice[], current: string, choose: (value: string) => void) {
    const onChange = ({ target }: Event) => {
      choose((target as HTMLSelectElement).value);
      // Puts the old choice back if the host prevented the new one.
      this.requestUpdate();
    };
    return html`<div class="field">
      <label for=${id}>${label}</label>
      <select id=${id} @change=${onChange}>
        ${choices.map(
          ({ value, label, disabled }) =>
            html`<option value=${value} ?disabled=${disabled} .selected=${live(value === current)}>${label}</option>`,
        )}
      </select>
    </div>`;
  }

  #renderAgent(): TemplateResult {
    const { msg } = this.locale;
    const agents = this.#server?.agents ?? [];
    const current = isAllAgents(this.service) ? ALL_AGENTS : this.service || (agents.length === 1 ? agents[0] : '');
    const choices: Choice[] = agents.map((name) => ({ value: name, label: name }));
    if (agents.length > 1 || current === ALL_AGENTS) choices.unshift({ value: ALL_AGENTS, label: msg('All agents') });
    if (!choices.some(({ value }) => value === current)) {
      const label = current && this.#server ? msg(str`${current} (not found)`) : current || msg('Choose an agent');
      choices.unshift({ value: current, label, disabled: true });
    }
    return this.#renderSelect('agent', msg('Agent'), choices, current, (service) => pick(this, { service }));
  }

  #renderRuntime(): TemplateResult {
    const { msg } = this.locale;
    const names = new Set(['', ...(this.#loader.result?.runtimes ?? []), this.instance]);
    const choices = [...names].map((name) => ({ value: name, label: name || msg('All runtimes') }));
    return this.#renderSelect('runtime', msg('Runtime'), choices, this.instance, (instance) =>
      pick(this, { instance }),
    );
  }

  #renderRange(): TemplateResult {
    const { locale, from, to } = this;
    const presets = rangePresets(locale);
    const preset = findPreset(presets, from, to);
    const choices: Choice[] = [...presets, { value: CUSTOM, label: locale.msg('Custom range…') }];
    if (!preset) choices.unshift({ value: CURRENT, label: this.#describeRange() });
    const current = this.#draft ? CUSTOM : (preset?.value ?? CURRENT);
    return this.#renderSelect('range', locale.msg('Range'), choices, current, (value) => {
      const chosen = presets.find((each) => each.value === value);
      this.#draft = value === CUSTOM ? this.#newDraft() : undefined;
      if (chosen) this.#choose({ from: chosen.from, to: chosen.to });
    });
  }

  #renderCompare(): TemplateResult {
    const { msg } = this.locale;
    const onChange = ({ target }: Event) => {
      pick(this, { compare: String((target as HTMLInputElement).checked) });
      // Puts the switch back if the host prevented the change.
      this.requestUpdate();
    };
    return html`<label class="switch" title=${msg('Show changes against the previous period')}>
      <input
        id="compare"
        type="checkbox"
        .indeterminate=${live(this.comparesSome)}
        .checked=${live(this.compare)}
        @change=${onChange}
      />
      ${msg('Compare')}
    </label>`;
  }

  #describeRange(): string {
    const [from, to] = [this.from.trim() || DEFAULT_FROM, this.to.trim() || DEFAULT_TO];
    const range = /^now/i.test(from) && /^now/i.test(to) ? undefined : this.#resolve(this);
    const zones = { timeZone: this.zone, offsetMinutes: 0 };
    return range ? describeBuckets(this.locale, { ...range, bucket: 'minute' }, zones) : `${from} – ${to}`;
  }

  get #nowMs(): number {
    return Date.now() + (this.#server?.skewMs ?? 0);
  }

  /** Undefined for a range that cannot be read, which the load reports. */
  #resolve({ from, to }: { from: string; to: string }): TimeRange | undefined {
    return unlessInvalid(() => parseRange({ from, to, timeZone: this.zone }, this.#nowMs));
  }

  #choose(range: { from: string; to: string }): void {
    chooseRange(this, range, parseRange({ ...range, timeZone: this.zone }, this.#nowMs));
  }

  #newDraft(): RangeDraft {
    return new RangeDraft(this, this.#resolve(this) ?? parseRange({}, this.#nowMs), this.zone);
  }

  #closeDraft(): void {
    this.#draft = undefined;
    this.renderRoot.querySelector<HTMLElement>('#range')?.focus({ preventScroll: true });
    this.requestUpdate();
  }

  #cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.#draft) return;
    event.preventDefault();
    this.#closeDraft();
  }

  #renderDraft(): unknown {
    const apply = (range: { from: string; to: string }) => {
      this.#choose(range);
      this.#closeDraft();
    };
    return this.#draft?.render(this.locale, apply, () => this.#closeDraft()) ?? nothing;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'oap-controls': OapControls;
  }
}
