// What the list says beside or in place of its rows.
import { html, nothing, type TemplateResult } from 'lit';
import type { Listing } from '../../src/conversation/list/listing.js';
import { widerDays } from '../../src/conversation/list/wider-range.js';
import { describeAgent, describeBuckets } from '../../src/metrics/describe.js';
import { type Locale, str } from '../../src/text/locale.js';
import { DAY_MS } from '../../src/time/zone.js';
import { chooseRange } from '../shared/base/picks.js';
import type { Widget } from '../shared/base/widget.js';
import { ALERT, icon } from '../shared/ui/icons.js';
import { renderMessage } from '../shared/ui/messages.js';

export function describeCoverage(widget: Widget, { agent, range }: Listing): string {
  const { locale, zone: timeZone } = widget;
  const covered = describeBuckets(locale, { ...range, bucket: 'minute' }, { timeZone, offsetMinutes: 0 });
  return [
    widget.inputs.own.has('service') && describeAgent(locale, agent),
    widget.instance,
    ...(widget.seesRangeElsewhere ? [] : [covered, timeZone]),
    widget.coldStage && locale.msg('cold stage'),
  ]
    .filter(Boolean)
    .join(' · ');
}

const limitNote = ({ msg }: Locale) =>
  msg(
    'The list is probably incomplete: the server lists only the latest activity. Choose a runtime or paste an id to see more.',
  );

export function renderEmpty(widget: Widget, { range, nowMs, reachedLimit }: Listing): TemplateResult {
  const { locale } = widget;
  const days = widerDays(range, nowMs);
  const offer = (days: number) => {
    const resolved = { fromMs: nowMs - days * DAY_MS, toMs: nowMs };
    return html`<button @click=${() => chooseRange(widget, { from: `now-${days}d`, to: 'now' }, resolved)}>
      ${locale.msg(str`Show the last ${locale.number(days)} days`)}
    </button>`;
  };
  return renderMessage(locale.msg('No conversations in this range.'), [
    reachedLimit ? html`<p>${limitNote(locale)}</p>` : nothing,
    days ? offer(days) : nothing,
  ]);
}

export interface Shown {
  count: number;
  /** The only row was found by its id, outside the range. */
  isOutside: boolean;
  /** What the measured columns rest on, or why there are none. */
  aboutSpend: unknown;
}

export function renderNotes(locale: Locale, { rows, reachedLimit }: Listing, shown: Shown): TemplateResult {
  const { msg } = locale;
  const [some, total] = [shown.count, Math.max(shown.count, rows.length)].map((count) => locale.number(count));
  let count = msg(str`Showing ${some} of ${total}.`);
  if (shown.isOutside) count = msg('This conversation is outside the range.');
  else if (some === total)
    count = locale.plural(shown.count, msg(str`${total} conversation.`), msg(str`${total} conversations.`));
  const caveat = msg(
    'The list can be incomplete: the server lists only the latest activity, and does not say when it stops.',
  );
  return html`<p class="notes ${reachedLimit ? 'warning' : 'muted'}" part="notes">
    ${reachedLimit ? icon(ALERT) : nothing}
    <span>
      <span role="status" title=${caveat}>${count}</span> ${reachedLimit ? limitNote(locale) : nothing}
      ${shown.aboutSpend}
    </span>
  </p>`;
}
