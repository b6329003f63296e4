import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { isSmall, valueToText } from '../../src/conversation/content/json-text.js';
import type { RecordPosition } from '../../src/conversation/model/document-types.js';
import { type EvidenceEntry, evidenceLabel } from '../../src/conversation/evidence/evidence.js';
import { formatBytes } from '../../src/text/format.js';
import { str } from '../../src/text/locale.js';
import { lazyView } from '../shared/conversation/content/lazy-view.js';
import { note } from '../shared/conversation/content/note.js';
import { downloadSize, type ShownText, stepText } from '../shared/conversation/content/step-text.js';
import { textView } from '../shared/conversation/content/text-view.js';
import { freshFor } from '../shared/ui/fresh-for.js';
import { ALERT, icon } from '../shared/ui/icons.js';
import type { StepContext } from './context.js';
import { historyFacts, missingResult, ownDuration } from './details-tab.js';
import { largeRecordCode, rawRecordCode } from './lazy-views.js';
import { badge, card, code, disclosure, facts, longList, moreMayFollow, summaryLine, usageView } from './parts.js';
import { positionSentence } from './words.js';

function chipsView(context: StepContext, chosen?: EvidenceEntry) {
  const { locale, node, evidence } = context;
  const chip = (entry: EvidenceEntry) =>
    html`<button
      type="button"
      class="chip"
      aria-pressed=${entry === chosen}
      title=${entry.position ? positionSentence(locale, entry.position) : nothing}
      @click=${() => context.showEvidence(entry)}
    >
      ${entry.role === 'result' && node.failed ? icon(ALERT) : nothing} ${evidenceLabel(locale, entry)}
    </button>`;
  return html`<div class="chips" role="group" aria-label=${locale.msg('Records that this step rests on')}>
    ${longList(locale, evidence, chip)}
  </div>`;
}

/** What to say for a position that has neither text nor a state that explains why. */
function noTextSentence(context: StepContext, entry?: EvidenceEntry): string {
  const { locale, conversation } = context;
  const seq = entry?.position?.seq;
  if (seq !== undefined && conversation.complete && !conversation.files.some((file) => file.seq === seq)) {
    return locale.msg(str`File ${seq} is missing, so this content is unavailable. It may have expired.`);
  }
  if (entry?.role !== 'result') return locale.msg('This step has no text.');
  return missingResult(context) ?? locale.msg('The result is empty.');
}

function contentView(context: StepContext, entry?: EvidenceEntry) {
  const { locale, shown, node, highlight } = context;
  const { msg } = locale;
  if (node.kind === 'llm.call') {
    return html`${usageView(locale, node.usage)}
    ${note(msg('A model call has no text of its own. The steps that it produced are under Relations.'))}`;
  }
  if (node.kind === 'history.change') return facts(historyFacts(context));
  if (node.duration_ms !== undefined && !node.text) return facts(ownDuration(context));
  const isResult = entry?.role === 'result';
  const title = isResult ? msg('The call’s result') : entry?.role === 'request' ? msg('Tool input') : msg('Text');
  const failure = isResult && node.failed ? badge(msg('Failed'), 'danger') : nothing;
  const frame = ({ text, bytes, isPreview, view, mark }: ShownText) => {
    const size = bytes ? html`<span class="muted">${formatBytes(locale, bytes)}</span>` : nothing;
    return card(locale, html`<strong>${title}</strong>${failure}${size}${mark}`, text, view, isPreview);
  };
  const empty = note(noTextSentence(context, entry));
  return stepText({
    locale,
    shown,
    node,
    side: isResult ? 'result' : 'text',
    highlight,
    frame,
    empty,
    showsMarkup: true,
  });
}

function recordView({ locale, highlight }: StepContext, entry: EvidenceEntry & { record: object }) {
  return guard([entry.record, locale, highlight], () => {
    const view = (json: string, whole = () => json) =>
      card(locale, html`<strong>${evidenceLabel(locale, entry)}</strong>`, whole, textView(json, { highlight }));
    if (isSmall(entry.record)) return view(valueToText(entry.record));
    return lazyView(locale, largeRecordCode, ({ largeRecord }) => largeRecord(locale, entry.record, view));
  });
}

function recordFacts({ locale, node }: StepContext) {
  const dropped = node.dropped?.map(
    ({ what, bytes, why }) => `${what} (${formatBytes(locale, bytes)})${why ? `: ${why}` : ''}`,
  );
  return facts([
    [locale.msg('Flags'), code(node.flags?.join(', '))],
    [locale.msg('Left out by the collector'), dropped?.join('; ')],
  ]);
}

function rawRecordView(context: StepContext, position: RecordPosition) {
  const { locale, shown } = context;
  const remark = shown.fetchFiles ? downloadSize(locale, shown, position) : locale.msg('Needs OAP');
  return disclosure(summaryLine(locale.msg('Raw record'), remark), () =>
    lazyView(locale, rawRecordCode, ({ rawRecord }) => rawRecord(context, position)),
  );
}

function entryView(context: StepContext, entry?: EvidenceEntry) {
  const isRecord = entry && 'record' in entry;
  const noResult = entry?.role === 'request' && missingResult(context);
  return html`<div class="stack evidence">${isRecord ? recordView(context, entry) : contentView(context, entry)}</div>
    ${noResult ? note(noResult) : nothing} ${isRecord || entry?.role === 'result' ? nothing : recordFacts(context)}
    ${entry?.position ? rawRecordView(context, entry.position) : nothing}`;
}

/** @param position The chosen chip, from 1. */
export function evidenceTab(context: StepContext, position: number) {
  const { locale, conversation, evidence } = context;
  const isAbsent = position > Math.max(1, evidence.length);
  const number = locale.number(position);
  if (isAbsent && !conversation.ended) {
    return html`${chipsView(context)}
    ${note(locale.msg(str`Position ${number} has not been read yet. More records may follow.`))}`;
  }
  const index = isAbsent ? 0 : position - 1;
  const entry = evidence.at(index);
  return html`${entry ? chipsView(context, entry) : note(locale.msg('This step is derived, and cites no record.'))}
  ${isAbsent && entry ? note(locale.msg(str`This step has no position ${number}, so its first is shown.`)) : nothing}
  ${freshFor(index, entryView(context, entry))} ${moreMayFollow(context)}`;
}
