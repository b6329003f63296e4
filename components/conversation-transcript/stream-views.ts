// Subagents: the ways into one, and the way back to what started it.
import { html, nothing } from 'lit';
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { stepName, stepSummary } from '../../src/conversation/content/step-summary.js';
import { countSteps, streamTitle } from '../../src/conversation/model/vocabulary.js';
import { streamsWithin } from '../../src/conversation/transcript/rows.js';
import { str } from '../../src/text/locale.js';

import { CHEVRON_RIGHT, icon } from '../shared/ui/icons.js';
import type { RowContext } from './context.js';
import { badge, failuresBadge, timeView, tokensView } from './facts.js';
import { BRANCH } from './icons.js';
import { sideView } from './step-content.js';

/** A step that started more streams than this links to a list of them. A workflow can start dozens. */
const MAX_INLINE_STREAMS = 4;

/** A stream's tokens, with those of the streams it started. They show only for a whole conversation, read to its end. */
export function streamTokens({ conversation, locale, excerpt }: RowContext, stream: number) {
  return conversation.complete && !excerpt
    ? tokensView(locale, tokenTotals(conversation).byStreamTree[stream])
    : nothing;
}

function streamBadges(context: RowContext, stream: number) {
  const { conversation, locale, matches } = context;
  const { role, opened_by } = conversation.streams[stream];
  const steps = (context.excerpt ?? conversation).stepsOf(stream);
  const hits = matches ? steps.filter((step) => matches.has(step)).length : 0;
  return [
    role === 'auxiliary' ? badge(locale.msg('Model call inside a tool')) : nothing,
    opened_by.length === 0 ? badge(locale.msg('No known opener'), 'warning') : nothing,
    opened_by.length > 1 ? badge(locale.msg('Opener uncertain'), 'warning') : nothing,
    failuresBadge(locale, steps.filter((step) => conversation.is(step, StepFlag.failure)).length),
    hits > 0 ? badge(locale.msg(str`${locale.number(hits)} found`), 'hit') : nothing,
  ];
}

export function streamLink(context: RowContext, stream: number, isRowHead = false) {
  const { conversation, locale, actions } = context;
  const steps = (context.excerpt ?? conversation).stepsOf(stream);
  return html`<button class="stream-link ${isRowHead ? 'head' : ''}" @click=${() => actions.enterStream(stream)}>
    ${icon(BRANCH)}
    <span class="stream-text">
      <bdi class="name ellipsis">${streamTitle(locale, conversation, stream)}</bdi>
      <span class="facts">
        ${isRowHead && steps.length > 0 ? timeView(context, steps[0], 'minute') : nothing}
        ${conversation.ended ? html`<span class="fact">${countSteps(locale, steps.length)}</span>` : nothing}
        ${streamTokens(context, stream)} ${streamBadges(context, stream)}
      </span>
    </span>
    <span class="forward">${icon(CHEVRON_RIGHT)}</span>
  </button>`;
}

/** The streams that a step started, or may have. */
export function startedStreams(context: RowContext, step: number) {
  const { conversation, locale, actions } = context;
  const streams = streamsWithin(conversation.streamsOpenedBy(step), context.excerpt);
  if (streams.length === 0) return nothing;
  return html`<div class="started">
    ${
      streams.length > MAX_INLINE_STREAMS
        ? html`<button @click=${() => actions.listStreams(step)}>
            ${icon(BRANCH)}${locale.msg(str`Show all ${locale.number(streams.length)} subagents`)}
          </button>`
        : streams.map((stream) => streamLink(context, stream))
    }
  </div>`;
}

function openingText({ conversation, locale }: RowContext, stream: number, found: number): string {
  const candidates = conversation.streams[stream].opened_by.length;
  if (candidates === 0) return locale.msg('Nothing is known about what started this stream.');
  if (found === 0 && conversation.ended) return locale.msg('The call that started this stream is missing.');
  return candidates > 1 ? locale.msg('Started by one of these calls') : locale.msg('Started by');
}

/** A subagent usually has no input of its own: what it was asked is in the call that started it. */
export function openingRow(context: RowContext, stream: number) {
  const { conversation, locale, actions } = context;
  const openers = [...new Set(conversation.openersOf(stream))].filter((step) => context.excerpt?.has(step) ?? true);
  const openerButton = (step: number) =>
    html`<button class="opener" @click=${() => actions.goToStep(step)}>
      <bdi class="name">${stepName(locale, conversation, step)}</bdi>
      <bdi class="muted ellipsis">${stepSummary(conversation, step, locale)}</bdi>
      ${timeView(context, step, 'second')}
    </button>`;
  const [only] = conversation.streams[stream].opened_by.length === 1 ? openers : [];
  return html`<div class="opening">
    <span class="muted">${openingText(context, stream, openers.length)}</span>
    ${openers.map(openerButton)} ${only === undefined ? nothing : sideView(context, conversation.node(only), 'text')}
  </div>`;
}
