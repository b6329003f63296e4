// The rows that stand for one step each.
import { html, nothing } from 'lit';
import { oneLine } from '../../src/conversation/content/plain-line.js';
import { shownTexts } from '../../src/conversation/content/shown-text.js';
import { stepSummary, stepTool } from '../../src/conversation/content/step-summary.js';
import { contentOf } from '../../src/conversation/content/text-format.js';
import { unwrapText } from '../../src/conversation/content/wrappers.js';
import { derived } from '../../src/conversation/model/derived.js';
import type { ConversationNode } from '../../src/conversation/model/document-types.js';
import { cacheMisses } from '../../src/conversation/insights/cache-misses.js';
import { callUsage } from '../../src/conversation/ledger/ledger.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { excerptAround } from '../../src/conversation/transcript/summaries.js';
import { isClipped, isToolCall, kindName, Lane } from '../../src/conversation/model/vocabulary.js';
import { formatCompact, formatDuration } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { copyButton, copyLabel } from '../shared/conversation/content/copy-button.js';
import { inlineText } from '../shared/conversation/content/text-view.js';
import { outcomeName } from '../shared/conversation/content/wording.js';
import { ALERT, icon, INFO } from '../shared/ui/icons.js';
import type { RowContext } from './context.js';
import { badge, timeView } from './facts.js';
import { laneIcon, PERSON, RESET, SPARK } from './icons.js';
import { stepContent } from './step-content.js';
import { startedStreams } from './stream-views.js';

/** The model calls that wrote an unchanged context to the cache again. */
export const cacheRewrites = derived((conversation): ReadonlySet<number> => {
  const misses = conversation.complete ? cacheMisses(conversation) : [];
  return new Set(misses.filter(({ kind }) => kind === 'rewrite').map(({ step }) => step));
});

const attribute = ({ attrs }: ConversationNode, name: string) => (typeof attrs?.[name] === 'string' ? attrs[name] : '');

/** A message flagged as synthetic or injected is shown as that, since neither a person nor the model wrote it. */
function shownKind({ kind, flags }: ConversationNode): string {
  if (!['message.external', 'message.assistant', 'agent.output'].includes(kind)) return kind;
  if (flags?.includes('synthetic')) return 'message.synthetic';
  return flags?.includes('injected') ? 'context.injection' : kind;
}

function rowName({ locale, conversation }: RowContext, step: number, node: ConversationNode): string {
  return oneLine(stepTool(conversation, step) || kindName(locale, shownKind(node)));
}

function summaryLine({ conversation, locale }: RowContext, step: number, node: ConversationNode): string {
  if (isToolCall(node.kind)) return stepSummary(conversation, step, locale);
  if (node.duration_ms !== undefined) return formatDuration(locale, node.duration_ms);
  if (node.kind !== 'llm.call') return node.kind === 'history.change' ? '' : stepSummary(conversation, step, locale);
  if (conversation.is(step, StepFlag.synthetic)) return locale.msg('No model was called. The client wrote the reply.');
  const usage = callUsage(conversation, step);
  if (!usage) return locale.msg('Tokens not reported');
  const { in: uncached, cache_write, cache_read, out } = usage;
  const [input, cached, output] = [uncached + cache_write, cache_read, out ?? 0].map((n) => formatCompact(locale, n));
  if (out === null) return locale.msg(str`${input} in + ${cached} cached, output not reported`);
  return locale.msg(str`${input} in + ${cached} cached, ${output} out`);
}

/** How a call ended and how long it took. For MCP, a hook's own record is preferred. */
function outcomeView({ conversation, locale }: RowContext, step: number, node: ConversationNode) {
  if (cacheRewrites(conversation).has(step)) return badge(locale.msg('Cache rewrite'), 'warning');
  if (!isToolCall(node.kind)) return nothing;
  const execution = conversation.executions.of(step).at(-1);
  const outcome = node.failed && execution?.outcome !== 'interrupted' ? 'failed' : execution?.outcome;
  const durationMs = execution?.duration_ms ?? node.request_to_result_ms;
  return [
    outcome
      ? badge(oneLine(outcomeName(locale, outcome)), outcome === 'failed' || node.failed ? 'danger' : 'plain')
      : nothing,
    !outcome && attribute(node, 'result') === 'unavailable' ? badge(locale.msg('No result')) : nothing,
    durationMs === undefined
      ? nothing
      : html`<span class="fact" title=${locale.msg('From request to result, waiting included')}
          >${formatDuration(locale, durationMs)}</span
        >`,
  ];
}

/** Shows why a closed step matches, when its one line does not. */
function hitExcerpt({ matches, search, highlight }: RowContext, step: number, node: ConversationNode, shown: string) {
  if (!highlight || !matches?.has(step) || highlight(shown).length > 0) return nothing;
  const shownSides = (['text', 'result'] as const).flatMap((side) => {
    const { text, format } = contentOf(node.kind, side, node[side] ?? '', node.name);
    return shownTexts(text, format, node.name);
  });
  const excerpt = [...shownSides, node.name, node.id].map((text) => excerptAround(text ?? '', search)).find(Boolean);
  return excerpt
    ? html`<div class="excerpt muted ellipsis" dir="auto">${inlineText(excerpt, { highlight })}</div>`
    : nothing;
}

function stateClasses({ conversation, selectedStep }: RowContext, step: number): string {
  return `${step === selectedStep ? 'selected' : ''} ${conversation.is(step, StepFlag.failure) ? 'failed' : ''}`;
}

/** One line, which opens to the step's content. */
function lineRow(context: RowContext, step: number, node: ConversationNode, look: 'work' | 'reset') {
  const { conversation, highlight, selectedStep, actions } = context;
  const opens = node.kind !== 'llm.call' && node.kind !== 'turn.duration' && node.kind !== 'history.change';
  const isOpen = opens && context.isExpanded(node.id);
  const [name, line] = [rowName(context, step, node), look === 'reset' ? '' : summaryLine(context, step, node)];
  const lane = conversation.steps.lane[step];
  const path = look === 'reset' ? RESET : conversation.is(step, StepFlag.error) ? ALERT : laneIcon(lane);
  const isAside = lane === Lane.model || lane === Lane.context || lane === Lane.notices;
  return html`<div class="step ${look} ${stateClasses(context, step)}" data-step=${node.id}>
    <button
      class="head line ${isAside ? 'aside' : ''}"
      aria-expanded=${opens ? isOpen : nothing}
      aria-current=${step === selectedStep ? 'true' : nothing}
      @click=${() => actions.toggleStep(step)}
    >
      ${icon(path)}
      <bdi class="name ellipsis">${inlineText(name, { highlight })}</bdi>
      <bdi class="summary ellipsis ${lane === Lane.tools || lane === Lane.mcp ? 'code' : ''}"
        >${isOpen && !isToolCall(node.kind) ? nothing : inlineText(line, { highlight })}</bdi
      >
      ${outcomeView(context, step, node)} ${look === 'reset' ? timeView(context, step, 'second') : nothing}
    </button>
    ${isOpen ? html`<div class="details">${stepContent(context, node)}</div>` : hitExcerpt(context, step, node, `${name} ${line}`)}
    ${isToolCall(node.kind) ? startedStreams(context, step) : nothing}
  </div>`;
}

function speakerOf({ conversation, locale }: RowContext, step: number, kind: string) {
  const { role } = conversation.streams[conversation.steps.stream[step]];
  if (kind === 'message.external') {
    return { look: 'input', path: PERSON, name: role === 'main' ? locale.msg('User') : locale.msg('Input') };
  }
  if (kind !== 'message.assistant' && kind !== 'agent.output') {
    return { look: 'notice', path: conversation.is(step, StepFlag.error) ? ALERT : INFO, name: kindName(locale, kind) };
  }
  return { look: 'reply', path: SPARK, name: role === 'child' ? locale.msg('Subagent') : locale.msg('Agent') };
}

/** A speaker and their whole text. */
function speechRow(context: RowContext, step: number, node: ConversationNode) {
  const { locale, selectedStep, actions } = context;
  const { look, path, name } = speakerOf(context, step, node.kind);
  const words = unwrapText(node.kind, node.text ?? '').text;
  const selectOnPlainClick = ({ target }: MouseEvent) => {
    const clicked = target as Element;
    if (!clicked.closest('a, button') && clicked.ownerDocument.getSelection()?.type !== 'Range') actions.select(step);
  };
  return html`<div
    class="speech ${look} ${stateClasses(context, step)}"
    part=${look === 'notice' ? nothing : look}
    data-step=${node.id}
    @click=${selectOnPlainClick}
  >
    <div class="byline">
      <button
        class="head"
        aria-current=${step === selectedStep ? 'true' : nothing}
        @click=${() => actions.select(step)}
      >
        ${icon(path)}<span class="name">${name}</span>${timeView(context, step, 'second')}
      </button>
      ${words ? copyButton(locale, words, copyLabel(locale, isClipped(node.text, node.bytes))) : nothing}
    </div>
    <div class="said">${stepContent(context, node)}</div>
  </div>`;
}

export function workRow(context: RowContext, step: number): unknown {
  const node = context.conversation.node(step);
  if (shownKind(node) !== 'message.assistant' || !node.text) return lineRow(context, step, node, 'work');
  // What the model says between its tool calls explains them, so it is not cut to one line.
  return html`<div class="step work remark ${stateClasses(context, step)}" data-step=${node.id}>
    <button
      class="head quiet"
      aria-label=${kindName(context.locale, node.kind)}
      aria-current=${step === context.selectedStep ? 'true' : nothing}
      @click=${() => context.actions.select(step)}
    >
      ${icon(laneIcon(Lane.responses))}
    </button>
    <div class="said">${stepContent(context, node)}</div>
  </div>`;
}

export function messageRow(context: RowContext, step: number): unknown {
  const node = context.conversation.node(step);
  const kind = shownKind(node);
  if (kind === 'epoch.boundary') return lineRow(context, step, node, 'reset');
  return kind === 'context.injection'
    ? lineRow(context, step, node, 'work')
    : speechRow(context, step, { ...node, kind });
}
