import { css, html, nothing } from 'lit';
import type { MaskedStep } from '../../../src/conversation/model/masked-steps.js';
import { str } from '../../../src/text/locale.js';
import { pick } from '../base/picks.js';
import type { Widget } from '../base/widget.js';
import { icon } from '../ui/icons.js';
import type { ViewInputs } from './conversation-view.js';

const KEY = 'M5 8a3 3 0 1 0 0 6 3 3 0 0 0 0-6m2.2.8L13.5 2.5M11 5l2 2';

export const maskCountStyles = css`
  .masked .in-short {
    display: none;
  }
  @container widget (max-width: 680px) {
    .masked .in-words {
      display: none;
    }
    .masked .in-short {
      display: inline;
    }
  }
`;

/** Says how many secrets are masked, and leads the reader from one to the next. */
export function renderMaskCount(
  host: Widget,
  all: MaskedStep[],
  { conversation, excerpt, selectedStep, locale }: ViewInputs,
): unknown {
  const found = all.filter(({ step }) => step < 0 || (excerpt?.has(step) ?? true));
  if (found.length === 0) return nothing;
  const steps = found.filter(({ step }) => step >= 0);
  const inTitle = found.find(({ step }) => step < 0)?.count;
  const { msg } = locale;
  const total = found.reduce((sum, { count }) => sum + count, 0);
  const count = locale.number(total);
  const place = steps.findIndex(({ step }) => step === selectedStep) + 1;
  // With no step selected, the evidence panel shows the title.
  const next = steps.at(inTitle ? place : place % steps.length);
  const goToNext = () => pick(host, { step: next ? conversation.idOf(next.step) : '' });
  const counted = locale.plural(total, msg(str`${count} secret masked`), msg(str`${count} secrets masked`));
  const where =
    place > 0
      ? msg(str`step ${locale.number(place)} of ${locale.number(steps.length)}`)
      : inTitle && msg(str`${locale.number(inTitle)} in the title`);
  const label = where ? `${counted} · ${where}` : counted;
  const advice = msg(
    'Go to the next step with a masked secret, and replace that secret. Full texts and prompts may hold more.',
  );
  return html`<button class="quiet masked" part="notice" aria-label=${label} title=${advice} @click=${goToNext}>
    ${icon(KEY)}<span class="in-words">${label}</span><span class="in-short">${count}</span>
  </button>`;
}
