// The small pieces that the tabs are made of.
import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { CallUsage } from '../../src/conversation/ledger/ledger.js';
import { StepFlag } from '../../src/conversation/model/step-columns.js';
import { stepName, stepSummary } from '../../src/conversation/content/step-summary.js';
import { formatInstant, NOT_REPORTED } from '../../src/text/format.js';
import { type Locale, str } from '../../src/text/locale.js';
import { excerpt } from '../../src/widget-error.js';
import { copyButton, copyLabel } from '../shared/conversation/content/copy-button.js';
import { note } from '../shared/conversation/content/note.js';
import { textBlocks } from '../shared/conversation/content/text-view.js';
import { ALERT, CHEVRON_RIGHT, icon } from '../shared/ui/icons.js';
import type { PanelContext } from './context.js';

/** A name and its value. One without a value is left out. */
export type Fact = [name: string, value: unknown];

export const code = (text: string | undefined) => text && html`<bdi class="content-code">${textBlocks(text)}</bdi>`;

export function facts(rows: Fact[]) {
  const given = rows.filter(([, value]) => value !== undefined && value !== '' && value !== false);
  if (given.length === 0) return nothing;
  const row = ([name, value]: Fact) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${typeof value === 'string' ? html`<bdi>${textBlocks(value)}</bdi>` : value}</dd>
    </div>`;
  return html`<dl class="content-fields facts">${given.map(row)}</dl>`;
}

export function section(title: string, content: unknown) {
  if (content === nothing) return nothing;
  return html`<div class="stack section" role="group" aria-label=${title}>
    <div class="section-title" aria-hidden="true">${title}</div>
    ${content}
  </div>`;
}

export function badge(text: string, tone: 'plain' | 'danger' | 'warning' = 'plain') {
  return html`<span class="badge ${tone}">${tone === 'plain' ? nothing : icon(ALERT)}${excerpt(text)}</span>`;
}

/** Content in a box, under a caption and a button that copies `text`. */
export function card(
  locale: Locale,
  caption: unknown,
  text: string | (() => string),
  content: unknown,
  isPreview = false,
) {
  return html`<div class="card">
    <div class="card-head">
      <span class="caption">${caption}</span>${copyButton(locale, text, copyLabel(locale, isPreview))}
    </div>
    <div class="card-body">${content}</div>
  </div>`;
}

export function usageView(locale: Locale, usage: CallUsage | undefined) {
  if (!usage) return note(locale.msg('This call reported no token counts.'));
  const tile = (name: string, count: number | null) =>
    html`<div>
      <dt>${name}</dt>
      <dd>${count === null ? NOT_REPORTED : locale.number(count)}</dd>
    </div>`;
  return html`<dl class="tiles">
    ${tile(locale.msg('Uncached input'), usage.in)} ${tile(locale.msg('Output'), usage.out)}
    ${tile(locale.msg('Cache read'), usage.cache_read)} ${tile(locale.msg('Cache write'), usage.cache_write)}
  </dl>`;
}

/** An RFC 3339 time in the reader's zone, or as it was written if it cannot be read. */
export function recordTime({ locale, zone }: PanelContext, time: string): string {
  const formatted = formatInstant(locale, Date.parse(time), zone, 'full');
  return formatted === NOT_REPORTED ? time : formatted;
}

/** Records come last in the document, so until it has been read there may be more. */
export function moreMayFollow({ locale, conversation }: PanelContext) {
  if (conversation.complete) return nothing;
  return note(
    conversation.ended
      ? locale.msg('The conversation was not read to its end, so there may be more records.')
      : locale.msg('The conversation is still being read, so more records may follow.'),
  );
}

/** A button that selects a step, named by its kind and the start of its text. */
export function stepLink(context: PanelContext, step: number, title?: string) {
  const { locale, zone, conversation } = context;
  const isTimed = !conversation.is(step, StepFlag.untimed);
  const name = title ?? stepName(locale, conversation, step);
  return html`<button type="button" class="link" @click=${() => context.jumpTo(step)}>
    <bdi class="link-name ellipsis">${excerpt(name)}</bdi>
    <bdi class="link-text muted ellipsis">${stepSummary(conversation, step, locale)}</bdi>
    ${isTimed ? html`<span class="muted">${formatInstant(locale, conversation.steps.timeMs[step], zone, 'second')}</span>` : nothing}
    ${icon(CHEVRON_RIGHT)}
  </button>`;
}

/** The same for an id, which stays text while no such step has been read. */
export function stepLinkById(context: PanelContext, id: unknown) {
  if (typeof id !== 'string') return undefined;
  const step = context.conversation.indexOf(id);
  return step < 0 ? code(id) : stepLink(context, step);
}

type DisclosureArguments = [summary: unknown, draw: () => unknown, startsOpen?: boolean];

class Disclosure extends AsyncDirective {
  #arguments!: DisclosureArguments;
  #isOpen?: boolean;

  readonly #onToggle = ({ target }: Event) => {
    const { open } = target as HTMLDetailsElement;
    if (open === this.#isOpen || !this.isConnected) return;
    this.#isOpen = open;
    this.setValue(this.render(...this.#arguments));
  };

  render(...disclosureArguments: DisclosureArguments) {
    const [summary, draw, startsOpen = false] = (this.#arguments = disclosureArguments);
    this.#isOpen ??= startsOpen;
    return html`<details ?open=${this.#isOpen} @toggle=${this.#onToggle}>
      <summary>${icon(CHEVRON_RIGHT)}${summary}</summary>
      ${this.#isOpen ? html`<div class="stack disclosed">${draw()}</div>` : nothing}
    </details>`;
  }
}

/** A `details` element whose content is drawn only while it is open. */
export const disclosure = directive(Disclosure);

/** The line of a disclosure: a name, then a quieter remark. */
export const summaryLine = (name: string, remark = '') =>
  html`<bdi class="summary-name">${excerpt(name)}</bdi><bdi class="muted ellipsis">${excerpt(remark, 160)}</bdi>`;

const GROUP_SIZE = 50;

type DrawItem<Item> = (item: Item, index: number) => unknown;

const drawRange = <Item>(items: readonly Item[], draw: DrawItem<Item>, start: number, end: number) =>
  items.slice(start, end).map((item, index) => draw(item, start + index));

/** A range of items in folded groups of 50, or in groups of such groups. */
export function foldedGroups<Item>(
  locale: Locale,
  items: readonly Item[],
  draw: DrawItem<Item>,
  start: number,
  end: number,
): unknown[] {
  let size = GROUP_SIZE;
  while (size * GROUP_SIZE < end - start) size *= GROUP_SIZE;
  return Array.from({ length: Math.ceil(Math.max(0, end - start) / size) }, (_, group) => {
    const from = start + group * size;
    const to = Math.min(end, from + size);
    const label = locale.msg(str`${locale.number(from + 1)} to ${locale.number(to)}`);
    const content = () =>
      size > GROUP_SIZE ? foldedGroups(locale, items, draw, from, to) : drawRange(items, draw, from, to);
    return disclosure(html`<span class="muted">${label}</span>`, content);
  });
}

/** A list of any length: the first items, then the rest folded. */
export function longList<Item>(
  locale: Locale,
  items: readonly Item[],
  draw: DrawItem<Item>,
  shown = GROUP_SIZE,
): unknown[] {
  return [...drawRange(items, draw, 0, shown), ...foldedGroups(locale, items, draw, shown, items.length)];
}
