import { html, nothing } from 'lit';
import { costlyResult } from '../../src/conversation/insights/results.js';
import { cacheShare } from '../../src/conversation/insights/tokens.js';
import { toolUse } from '../../src/conversation/insights/tools.js';
import { mayLackCalls } from '../../src/conversation/ledger/ledger.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import { formatCompact, formatDuration, formatPercent, NOT_REPORTED } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { ALERT, CHEVRON_RIGHT, icon } from '../shared/ui/icons.js';
import {
  formatCost,
  formatTotalCost,
  hasPrices,
  markLowerBound,
  markShare,
  totalIsLowerBound,
  totalMayLackInput,
  totalOf,
} from './bounds.js';
import { missesByKind } from './misses-view.js';
import { measureName, stepTitle } from './names.js';
import type { InsightsInputs } from './subview.js';

type FindingView = 'results' | 'misses' | 'loops';

const REPEAT = 'M2.5 7.5V7a3 3 0 0 1 3-3H13M11 2l2 2-2 2M13.5 8.5V9a3 3 0 0 1-3 3H3M5 14l-2-2 2-2';

export function renderTotals(inputs: InsightsInputs) {
  const { locale, conversation, scope } = inputs;
  const total = totalOf(inputs);
  if (total.reportedCalls === 0) {
    const text = scope.excerpt
      ? locale.msg('No token usage is reported in this part.')
      : locale.msg('This conversation reports no token usage.');
    return html`<p class="no-usage muted" part="totals">${text}</p>`;
  }
  const stat = (label: string, value: string, title: string, note = '') =>
    html`<div title=${title}>
      <dt class="muted">${label}</dt>
      <dd>${value}</dd>
      ${note ? html`<dd class="aside muted">${note}</dd>` : nothing}
    </div>`;
  const share = cacheShare(total);
  const isBound = (type: string) => (type === 'out' ? totalIsLowerBound(inputs) : totalMayLackInput(inputs));
  const isPriced = hasPrices(inputs);
  const calls = markLowerBound(locale.number(total.reportedCalls + total.unreportedCalls), mayLackCalls(conversation));
  const unreported =
    total.unreportedCalls > 0 ? locale.msg(str`${locale.number(total.unreportedCalls)} without usage`) : '';
  return html`<dl class="totals ${isPriced ? 'priced' : ''}" part="totals">
    ${isPriced ? stat(locale.msg('Cost'), formatTotalCost(locale, inputs), locale.msg('Estimated from tokens')) : nothing}
    ${(['in', 'cache_write', 'out', 'cache_read'] as const).map((type) =>
      stat(
        measureName(locale, type),
        markLowerBound(formatCompact(locale, total[type]), isBound(type)),
        `${measureName(locale, type)}: ${markLowerBound(locale.number(total[type]), isBound(type))}`,
      ),
    )}
    ${stat(locale.msg('Cache share'), share === null ? NOT_REPORTED : markShare(formatPercent(locale, share), totalMayLackInput(inputs)), locale.msg('The share of all tokens read that came from cache'))}
    ${stat(locale.msg('Model calls'), calls, locale.msg('Calls without usage are in no total'), unreported)}
  </dl>`;
}

/** A result that was costly to keep, the largest cache rewrite and the longest loop, each a click away. */
export function renderFindings(
  { locale, conversation, scope }: InsightsInputs,
  open: (view: FindingView, step: number) => void,
) {
  const miss = missesByKind(conversation, scope).rewrite.at(0);
  const loop = toolUse(conversation, scope.excerpt).loops.at(0);
  const finding = (view: FindingView, step: number, path: string, headline: string, details: (string | false)[]) => {
    const detail = details.filter(Boolean).join(' · ');
    return html`<button class="finding" part="finding" title=${detail} @click=${() => open(view, step)}>
      ${icon(path)}
      <span class="finding-text"><strong>${headline}</strong> <bdi class="muted ellipsis">${detail}</bdi></span>
      ${icon(CHEVRON_RIGHT)}
    </button>`;
  };
  const agentOf = (step: number) => streamTitle(locale, conversation, conversation.steps.stream[step]);
  const findings = [];
  const result = costlyResult(conversation, scope);
  if (result) {
    const cost = formatCost(locale, result.rereadUsd, result.isLowerBound);
    const [tokens, times] = [formatCompact(locale, result.addedTokens!), locale.number(result.rereads!)];
    const details = [
      stepTitle(locale, conversation, result.step),
      locale.msg(str`≈ ${tokens} tokens × ${times} calls`),
    ];
    findings.push(finding('results', result.step, ALERT, locale.msg(str`Re-reading one result cost ${cost}`), details));
  }
  if (miss) {
    // Some providers do not count cache writes, and send the tokens as plain input.
    const tokens = formatCompact(locale, miss.writtenTokens || conversation.steps.tokensIn[miss.step]);
    const headline =
      miss.writtenTokens > 0
        ? miss.extraUsd === null
          ? locale.msg(str`Largest cache rewrite: ${tokens} tokens`)
          : locale.msg(str`Costliest cache rewrite: ${tokens} tokens`)
        : locale.msg(str`Cache miss: ${tokens} tokens uncached`);
    const idle =
      miss.idleMs !== null && locale.msg(str`${formatDuration(locale, miss.idleMs)} after the previous call`);
    const extra = miss.extraUsd !== null && locale.msg(str`${formatCost(locale, miss.extraUsd)} more than a hit`);
    findings.push(finding('misses', miss.step, ALERT, headline, [extra, idle, agentOf(miss.step)]));
  }
  if (loop) {
    const [calls, failures] = [locale.number(loop.calls), locale.number(loop.failures)];
    const headline =
      loop.failures > 0
        ? locale.msg(str`Possible loop: ${calls} calls, ${failures} failed`)
        : locale.msg(str`Possible loop: ${calls} calls`);
    findings.push(
      finding('loops', loop.step, REPEAT, headline, [stepTitle(locale, conversation, loop.step), agentOf(loop.step)]),
    );
  }
  return findings.length > 0 ? html`<div class="findings">${findings}</div>` : nothing;
}
