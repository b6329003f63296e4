import { html, nothing } from 'lit';
import type { StepRelation } from '../../src/conversation/model/relations.js';
import { streamName } from '../../src/conversation/model/vocabulary.js';
import { type Locale, str } from '../../src/text/locale.js';
import { note } from '../shared/conversation/content/note.js';
import { wordFor } from '../shared/conversation/content/wording.js';
import type { StepContext } from './context.js';
import { badge, code, longList, moreMayFollow, section, stepLink, stepLinkById } from './parts.js';
import { positionSentence, qualityName } from './words.js';

function relationName({ msg }: Locale, { type, dir }: StepRelation): string {
  const outward = {
    starts: msg('Starts'),
    reports: msg('Reports the end of'),
    ends_with: msg('Ends with'),
    result_of: msg('Is the result of'),
    summarizes: msg('Summarizes'),
    retries: msg('Retries'),
    cancels: msg('Cancels'),
    input_of: msg('Is input to'),
  };
  const inward = {
    ends_with: msg('Ends the stream'),
    result_of: msg('Gets its result from'),
    summarizes: msg('Is summarized by'),
    retries: msg('Is retried by'),
    cancels: msg('Is cancelled by'),
    input_of: msg('Takes input from'),
  };
  const name = wordFor(dir === 'in' ? inward : outward, type);
  return name === type ? `${type} ${dir === 'in' ? '←' : '→'}` : name;
}

const qualityBadge = (locale: Locale, quality: string) =>
  badge(qualityName(locale, quality), ['exact_unique', 'strong_inference'].includes(quality) ? 'plain' : 'warning');

/** Only steps can be selected, so a link to a stream selects its first step. */
function otherEnd(context: StepContext, { step, stream, other }: StepRelation) {
  const { locale, conversation } = context;
  if (step >= 0) return stepLink(context, step);
  const first = conversation.stepsOf(stream).at(0);
  if (first === undefined) return code(other);
  const name = streamName(locale, conversation.streams[stream]);
  return stepLink(context, first, locale.msg(str`Stream: ${name}`));
}

function relationView(context: StepContext, relation: StepRelation) {
  const { locale } = context;
  const cited = relation.evidence.map((position) => positionSentence(locale, position)).join('; ');
  const basis = [relation.via, cited].filter(Boolean).join(' · ');
  return html`<div class="relation">
    <div class="caption">
      <strong>${relationName(locale, relation)}</strong>${qualityBadge(locale, relation.quality)}
    </div>
    ${otherEnd(context, relation)} ${basis ? html`<p class="muted small" dir="auto">${basis}</p>` : nothing}
  </div>`;
}

/** The steps inside a step are numbered just before it. */
function innerSteps({ conversation, step }: StepContext): number[] {
  const { start, end, parent } = conversation.steps;
  const inner: number[] = [];
  for (let other = step - 1; other >= 0 && start[other] > start[step] && end[other] <= end[step]; other--) {
    if (parent[other] === step) inner.push(other);
  }
  return inner.reverse();
}

export function relationsTab(context: StepContext) {
  const { locale, conversation, step, relations } = context;
  const { msg } = locale;
  const list = <Item>(items: Item[], draw: (item: Item) => unknown) =>
    items.length > 0 ? longList(locale, items, draw) : nothing;
  const parent = conversation.steps.parent[step];
  const openers = conversation.streams[conversation.steps.stream[step]].opened_by;
  const inner = innerSteps(context);
  const openerView = ({ step: id, quality }: (typeof openers)[number]) =>
    html`<div class="relation">${stepLinkById(context, id)}${qualityBadge(locale, quality)}</div>`;
  const isAlone = relations.length + inner.length + openers.length === 0 && parent < 0;
  return html`${list(relations, (relation) => relationView(context, relation))}
  ${parent >= 0 ? section(msg('Part of'), stepLink(context, parent)) : nothing}
  ${section(
    msg('Steps that it produced'),
    list(inner, (other) => stepLink(context, other)),
  )}
  ${section(openers.length > 1 ? msg('Its stream was started by one of these') : msg('Its stream was started by'), list(openers, openerView))}
  ${isAlone && conversation.complete ? note(msg('This step is not linked to any other.')) : nothing}
  ${moreMayFollow(context)}`;
}
