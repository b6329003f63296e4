import { html, type LitElement, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { contextHistory, type ContextHistory, type Jump } from '../../src/conversation/insights/context.js';
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import { formatBytes, formatCompact, formatInstant } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { PLAIN_LOOK } from '../../src/plot/looks.js';
import { Plot, type PlotContext } from '../shared/plot/plot.js';
import type { PlotSpec } from '../../src/plot/spec.js';
import { Table } from '../shared/table/table.js';
import { stepTitle } from './names.js';
import { type Listing, numberColumn, renderListing, timeColumn, timeOf } from './listing.js';
import { type Subview, Memo, picker, type InsightsInputs } from './subview.js';

const LISTED_JUMPS = 50;
const TICK_SPACING_PX = 150;

/** How one stream's context grew, and what came before its biggest jumps. */
export class ContextView implements Subview {
  readonly plot: Plot;
  readonly #table: Table<Jump>;
  readonly #history = new Memo<ContextHistory>();
  readonly #spec = new Memo<PlotSpec>();
  /** Names and ids, unlike indexes, outlast a refresh. */
  #streamName = '';
  #followedStepId = '';

  constructor(
    readonly host: LitElement,
    context: PlotContext,
  ) {
    this.plot = new Plot(host, context);
    this.#table = new Table(host, { key: 'added', descending: true });
  }

  render(inputs: InsightsInputs) {
    const { locale, conversation, scope, zone, selectedStep } = inputs;
    const stream = this.#stream(inputs);
    const history = this.#historyOf(inputs, stream);
    const spec = this.#spec.get([history, locale, zone, selectedStep], () => this.#plotSpec(inputs, stream, history));
    const pickStream = (picked: number) => {
      this.#streamName = conversation.streams[picked].name;
      this.host.requestUpdate();
    };
    const renderPicker = () => {
      const options = tokenTotals(conversation, scope).byStream.flatMap(
        ({ reportedCalls }, index): [number, string][] =>
          reportedCalls > 0 ? [[index, streamTitle(locale, conversation, index)]] : [],
      );
      return picker(locale.msg('Agent'), options, stream, pickStream);
    };
    const { unreportedCalls } = tokenTotals(conversation, scope).byStream[stream];
    return html`<div class="toolbar">
        ${guard([conversation, scope, locale, stream], renderPicker)}
        <span class="muted">${locale.msg('Tokens read by each model call')}</span>
        ${unreportedCalls > 0 ? html`<span class="muted">${locale.msg(str`Calls without usage: ${locale.number(unreportedCalls)}.`)}</span>` : nothing}
        ${history.resets.length > 0 ? html`<span class="key muted">${locale.msg('Context reset')}</span>` : nothing}
        ${spec.marks?.some(({ isWarning }) => isWarning) ? html`<span class="key rewrite muted">${locale.msg('Cache rewrite')}</span>` : nothing}
      </div>
      <div class="split">
        ${this.plot.render(spec)} ${renderListing(this.#table, inputs, this.#listing(inputs, history))}
      </div>`;
  }

  csv(inputs: InsightsInputs) {
    const { locale, conversation } = inputs;
    const { calls, tokens, resets } = this.#historyOf(inputs, this.#stream(inputs));
    const time = timeColumn(inputs);
    return [
      [time.label, locale.msg('Context'), locale.msg('Context reset'), locale.msg('Step')],
      ...calls.map((step, index) => [
        time.csvValue!({ step }),
        tokens[index],
        Number(resets.includes(index)),
        conversation.idOf(step),
      ]),
    ];
  }

  /** The stream of the selected step, until the reader picks another. */
  #stream({ conversation, scope, selectedStep }: InsightsInputs): number {
    const { byStream } = tokenTotals(conversation, scope);
    const hasCalls = (stream: number) => byStream[stream]?.reportedCalls > 0;
    if (selectedStep >= 0 && conversation.idOf(selectedStep) !== this.#followedStepId) {
      const stream = conversation.steps.stream[selectedStep];
      this.#followedStepId = conversation.idOf(selectedStep);
      if (hasCalls(stream)) this.#streamName = conversation.streams[stream].name;
    }
    const named = conversation.streamNamed(this.#streamName);
    return hasCalls(named) ? named : byStream.findIndex((_, stream) => hasCalls(stream));
  }

  #historyOf({ conversation, scope }: InsightsInputs, stream: number): ContextHistory {
    return this.#history.get([conversation, scope, stream], () => {
      const history = contextHistory(conversation, stream, scope.excerpt);
      return { ...history, jumps: history.jumps.slice(0, LISTED_JUMPS) };
    });
  }

  /** Calls are spaced evenly, since a conversation is mostly idle time and its clock can run backwards. */
  #plotSpec(inputs: InsightsInputs, stream: number, { calls, tokens, resets }: ContextHistory): PlotSpec {
    const { locale, zone, conversation, selectedStep } = inputs;
    const rewrites = cacheMisses(conversation)
      .filter(({ step, kind }) => kind === 'rewrite' && conversation.steps.stream[step] === stream)
      .map(({ step }) => calls.indexOf(step))
      .filter((index) => index >= 0);
    const when = (index: number) => {
      const timeMs = timeOf(conversation, calls[index]);
      return timeMs === null ? locale.msg(str`Call ${locale.number(index + 1)}`) : formatInstant(locale, timeMs, zone);
    };
    const selectedIndex = Math.max(calls.indexOf(selectedStep), calls.indexOf(conversation.steps.parent[selectedStep]));
    return {
      label: locale.msg('Tokens read by each model call'),
      xs: calls.map((_, index) => index),
      xRange: [-0.5, calls.length - 0.5],
      xTicks(widthPx) {
        const count = Math.min(calls.length, Math.max(1, Math.floor(widthPx / TICK_SPACING_PX)));
        const places = Array.from({ length: count }, (_, tick) => Math.floor(((tick + 0.5) * calls.length) / count));
        return places.map((at) => ({ at, label: when(at) }));
      },
      series: [{ label: locale.msg('Context'), values: tokens, look: PLAIN_LOOK }],
      isWhole: true,
      formatAxis: (value) => formatCompact(locale, value),
      formatValue: (value) => locale.number(value),
      describe: (index) => ({
        title: when(index),
        note:
          [
            resets.includes(index) && locale.msg('Context reset'),
            rewrites.includes(index) && locale.msg('Cache rewrite'),
          ]
            .filter(Boolean)
            .join(' · ') || undefined,
      }),
      // A reset lies between two calls, where the rewrite that often follows it does not cover it.
      marks: [...resets.map((index) => ({ x: index - 0.5 })), ...rewrites.map((x) => ({ x, isWarning: true }))],
      selectedIndex: selectedIndex < 0 ? undefined : selectedIndex,
      onPick: (index) => inputs.select(calls[index]),
    };
  }

  #listing(inputs: InsightsInputs, { jumps }: ContextHistory): Listing<Jump> {
    const { locale, conversation } = inputs;
    return {
      label: locale.msg('Biggest jumps'),
      rows: jumps,
      columns: [
        {
          key: 'step',
          label: locale.msg('Biggest jumps came after'),
          hint: locale.msg('The largest step between this model call and the one before'),
          widthEm: 14,
          value: ({ step }) => stepTitle(locale, conversation, step),
        },
        numberColumn('added', locale.msg('Tokens'), (jump) => jump.addedTokens, {
          render: (jump) => locale.number(jump.addedTokens, { signDisplay: 'always' }),
        }),
        numberColumn('bytes', locale.msg('Size'), (jump) => jump.bytes || null, {
          render: (jump) => (jump.bytes > 0 ? formatBytes(locale, jump.bytes) : undefined),
          optional: true,
          widthEm: 6,
        }),
        timeColumn(inputs),
      ],
    };
  }
}
