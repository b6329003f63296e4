// What the panel shows while no step is selected.
import { html, nothing } from 'lit';
import type { Summary, Unresolved } from '../../src/conversation/model/document-types.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { formatDuration, formatInstant } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { lazyView } from '../shared/conversation/content/lazy-view.js';
import { note } from '../shared/conversation/content/note.js';
import { unresolvedName, withheldLines } from '../../src/conversation/model/gaps.js';
import { verificationOf } from '../../src/conversation/model/verification.js';
import type { PanelContext } from './context.js';
import { changesCode } from './lazy-views.js';
import { badge, code, disclosure, facts, longList, moreMayFollow, stepLink, summaryLine } from './parts.js';

const BADGE_TONES = { verified: 'plain', incomplete: 'warning', mismatch: 'danger' } as const;

function summaryFacts({ locale, zone, conversation, excerpt }: PanelContext, summary: Summary) {
  const { msg } = locale;
  const { title } = summary;
  const range = conversation.hasTimes ? excerpt?.range : undefined;
  const [from, to] = range ? [range.fromMs, range.toMs] : [summary.from, summary.to];
  const { level, name } = verificationOf(locale, conversation);
  return facts([
    [msg('Conversation'), title],
    [msg('Verification'), badge(name, BADGE_TONES[level])],
    [msg('Started'), from > 0 && formatInstant(locale, from, zone)],
    [msg('Span'), from > 0 && to >= from && formatDuration(locale, to - from)],
    [msg('Steps'), locale.number(excerpt?.stepCount ?? summary.steps)],
    [msg('Captured prompts'), !excerpt && locale.number(summary.captured_prompts)],
    [msg('Withheld by OAP'), withheldLines(locale, conversation).join(' · ')],
  ]);
}

function unresolvedView({ locale }: PanelContext, { kind, ref, reason }: Unresolved) {
  return html`<div class="relation">
    <div class="caption"><strong>${unresolvedName(locale, kind)}</strong><span class="muted">${code(ref)}</span></div>
    <p dir="auto">${reason}</p>
  </div>`;
}

export function overview(context: PanelContext, opensChanges: boolean) {
  const { locale, conversation } = context;
  const { msg } = locale;
  const { summary } = conversation;
  const list = <Item>(
    name: (count: string) => string,
    items: Item[],
    draw: (item: Item) => unknown,
    startsOpen = false,
  ) =>
    items.length > 0
      ? disclosure(summaryLine(name(locale.number(items.length))), () => longList(locale, items, draw), startsOpen)
      : nothing;
  const failures: number[] = [];
  if (conversation.ended) {
    for (let step = 0; step < conversation.stepCount; step++)
      if (conversation.is(step, StepFlag.failure) && context.excerpt?.has(step) !== false) failures.push(step);
  }
  const unresolved = conversation.unresolved.filter(({ state }) => state !== 'resolved');
  return html`${note(msg('Select a step to see what it rests on.'))}
    ${summary ? summaryFacts(context, summary) : nothing}
    <div>
      ${list(
        (count) => msg(str`Verification problems (${count})`),
        summary?.problems ?? [],
        (text) => html`<p dir="auto">${text}</p>`,
        true,
      )}
      ${list(
        (count) => msg(str`Failures (${count})`),
        failures,
        (step) => stepLink(context, step),
      )}
      ${list(
        (count) => msg(str`Missing records (${count})`),
        unresolved,
        (entry) => unresolvedView(context, entry),
      )}
      ${disclosure(summaryLine(msg('Changed files')), () => lazyView(locale, changesCode, ({ changedFilesView }) => changedFilesView(context)), opensChanges)}
    </div>
    ${moreMayFollow(context)}`;
}
