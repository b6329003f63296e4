import { html, nothing } from 'lit';
import { oneLine } from '../../src/conversation/content/plain-line.js';
import { toolLabel } from '../../src/conversation/content/tools.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { derived } from '../../src/conversation/model/derived.js';
import { rankParts } from '../../src/conversation/insights/rankings.js';
import { tokenTotals } from '../../src/conversation/insights/tokens.js';
import { RowType, stepsInFold, subjectOf, typeOf, type TranscriptRow } from '../../src/conversation/transcript/rows.js';
import { summarizeWork } from '../../src/conversation/transcript/summaries.js';
import { countSteps, streamTitle } from '../../src/conversation/model/vocabulary.js';
import { formatDuration } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { CHEVRON_RIGHT, icon } from '../shared/ui/icons.js';
import type { RowContext } from './context.js';
import { badge, failuresBadge, timeView, tokensView } from './facts.js';
import { BRANCH } from './icons.js';
import { cacheRewrites, messageRow, workRow } from './step-views.js';
import { openingRow, streamLink } from './stream-views.js';

const NAMED_TOOLS = 4;

function foldRow(context: RowContext, first: number) {
  const { conversation, locale, matches, openFolds, actions } = context;
  const work = stepsInFold(conversation, first, context.excerpt);
  const { steps, tools, subagentCalls, failures, spanMs } = summarizeWork(conversation, work);
  const hits = matches ? work.filter((step) => matches.has(step)).length : 0;
  const rewrites = cacheRewrites(conversation);
  const toolNames = tools
    .slice(0, NAMED_TOOLS)
    .map(([name, calls]) => oneLine(toolLabel(name)) + (calls > 1 ? ` ×${locale.number(calls)}` : ''));
  const delegated = locale.number(subagentCalls);
  const subagents = locale.plural(
    subagentCalls,
    locale.msg(str`${delegated} subagent call`),
    locale.msg(str`${delegated} subagent calls`),
  );
  return html`<button class="head fold" aria-expanded=${openFolds.has(first)} @click=${() => actions.toggleFold(first)}>
    <span class="forward">${icon(CHEVRON_RIGHT)}</span>
    <span class="facts">
      <span class="name">${countSteps(locale, steps)}</span>
      <bdi class="summary ellipsis">${toolNames.join(', ')}${tools.length > NAMED_TOOLS ? '…' : ''}</bdi>
      ${subagentCalls > 0 ? badge(subagents) : nothing}
      ${work.some((step) => rewrites.has(step)) ? badge(locale.msg('Cache rewrite'), 'warning') : nothing}
      ${failuresBadge(locale, failures)}
      ${hits > 0 ? badge(locale.msg(str`${locale.number(hits)} found`), 'hit') : nothing}
      ${spanMs === undefined ? nothing : html`<span class="fact">${formatDuration(locale, spanMs)}</span>`}
    </span>
  </button>`;
}

/** Each talk's tokens, by its index. As in the insights, a talk includes the subagents that were started in it. */
export const talkTallies = derived((conversation) => {
  const tallies = [...tokenTotals(conversation).byTalk];
  for (const { of, index, tally } of rankParts(conversation, 'talks', 'fresh'))
    if (of === 'talk') tallies[index] = tally;
  return tallies;
});

function talkRow(context: RowContext, step: number) {
  const { conversation, locale, filter, actions } = context;
  const [talk, stream] = [conversation.steps.talk[step], conversation.steps.stream[step]];
  return html`<div class="talk">
    ${
      filter && stream > 0
        ? html`<button class="quiet" @click=${() => actions.enterStream(stream)}>
            ${icon(BRANCH)}<bdi class="ellipsis">${streamTitle(locale, conversation, stream)}</bdi>
          </button>`
        : nothing
    }
    ${timeView(context, step, 'minute')}
    <span class="rule"></span>
    ${conversation.complete && talk >= 0 && !context.excerpt ? tokensView(locale, talkTallies(conversation)[talk]) : nothing}
  </div>`;
}

const VIEWS: Record<number, (context: RowContext, subject: number) => unknown> = {
  [RowType.step]: (context, step) => [workRow(context, step), context.actions.menuButton(step)],
  [RowType.message]: (context, step) => [messageRow(context, step), context.actions.menuButton(step)],
  [RowType.fold]: foldRow,
  [RowType.talk]: talkRow,
  [RowType.opening]: openingRow,
  [RowType.stream]: (context, stream) => streamLink(context, stream, true),
};

export const renderRow = (context: RowContext, row: TranscriptRow): unknown =>
  VIEWS[typeOf(row)](context, subjectOf(row));

/** Indexed by `RowType`. A message is taller by a pixel for every `BYTES_PER_PX` of its text. */
const USUAL_HEIGHTS_PX = [28, 64, 36, 40, 140, 58];
const BYTES_PER_PX = 4;
const MAX_TEXT_PX = 600;

/** A row's height until it is measured. */
export function estimatePx({ steps }: Conversation, row: TranscriptRow): number {
  const type = typeOf(row);
  const textBytes = type === RowType.message ? steps.textEnd[subjectOf(row)] - steps.textStart[subjectOf(row)] : 0;
  return USUAL_HEIGHTS_PX[type] + Math.min(textBytes / BYTES_PER_PX, MAX_TEXT_PX);
}
