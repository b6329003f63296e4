// The small print beside a row.
import { html, nothing } from 'lit';
import { freshTokens, type Tally } from '../../src/conversation/insights/tokens.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { formatCompact, formatInstant } from '../../src/text/format.js';
import { str, type Locale } from '../../src/text/locale.js';
import { ALERT, icon } from '../shared/ui/icons.js';
import type { RowContext } from './context.js';

export function timeView({ conversation, locale, zone }: RowContext, step: number, style: 'minute' | 'second') {
  if (conversation.is(step, StepFlag.untimed)) return nothing;
  const atMs = conversation.steps.timeMs[step];
  return html`<span class="fact time" title=${formatInstant(locale, atMs, zone, 'full')}
    >${formatInstant(locale, atMs, zone, style)}</span
  >`;
}

export function badge(text: string, tone: 'danger' | 'warning' | 'hit' | 'plain' = 'plain') {
  return html`<span class="badge ${tone}">${tone === 'danger' ? icon(ALERT) : nothing}${text}</span>`;
}

export function failuresBadge(locale: Locale, failures: number) {
  return failures > 0 ? badge(locale.msg(str`${locale.number(failures)} failed`), 'danger') : nothing;
}

/** Cache reads stand apart, because they drown the rest. */
export function tokensView(locale: Locale, tally: Tally) {
  if (tally.reportedCalls === 0) {
    return tally.unreportedCalls > 0
      ? html`<span class="fact tokens">${locale.msg('Tokens not reported')}</span>`
      : nothing;
  }
  const [fresh, cached] = [freshTokens(tally), tally.cache_read].map((tokens) => formatCompact(locale, tokens));
  const [input, written, read, output] = [tally.in, tally.cache_write, tally.cache_read, tally.out].map((tokens) =>
    locale.number(tokens),
  );
  const exact = locale.msg(str`Input ${input}, cache write ${written}, output ${output}, cache read ${read}.`);
  const incompleteCalls = tally.unreportedCalls + tally.unfinishedCalls;
  if (incompleteCalls === 0) {
    return html`<span class="fact tokens" title=${exact}>${locale.msg(str`${fresh} tokens + ${cached} cached`)}</span>`;
  }
  const unreported = locale.msg(str`Calls without usage: ${locale.number(incompleteCalls)}.`);
  return html`<span class="fact tokens" title="${exact} ${unreported}"
    >${locale.msg(str`At least ${fresh} tokens + ${cached} cached`)}</span
  >`;
}
