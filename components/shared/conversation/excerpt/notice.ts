import { css, html, nothing } from 'lit';
import { describeExcerpt } from '../../../../src/conversation/excerpt/wording.js';
import { icon, SCISSORS } from '../../ui/icons.js';
import { renderMessage, renderWaiting } from '../../ui/messages.js';
import type { ViewInputs } from '../conversation-view.js';

export const noticeStyles = css`
  .excerpt-notice {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
    min-height: 26px;
    margin: 0 var(--_inset) 6px;
    padding-inline: 8px 2px;
    border-radius: 4px;
    background: var(--_selected);
  }
  .excerpt-notice span {
    flex: 1 1 auto;
  }
  .excerpt-notice button {
    border: 0;
    text-decoration: underline;
  }
`;

/**
 * Says that a view shows only a part.
 * @param toggle Goes to the whole conversation, or from there back to the excerpt. Undefined if neither is possible.
 */
export function renderExcerptNotice({ locale, conversation, excerpt }: ViewInputs, toggle?: () => void): unknown {
  const text = describeExcerpt(locale, conversation, excerpt);
  if (!text && !toggle) return nothing;
  const label = excerpt ? locale.msg('Show all steps') : locale.msg('Back to the excerpt');
  return html`<div class="excerpt-notice" part="notice">
    ${icon(SCISSORS)}<span role="status">${text ?? locale.msg('All steps')}</span>
    ${toggle ? html`<button @click=${toggle}>${label}</button>` : nothing}
  </div>`;
}

/** What stands in for a view whose excerpt has no steps, or none yet. */
export function renderEmptyExcerpt({ locale, conversation }: ViewInputs): unknown {
  if (!conversation.ended) return renderWaiting(locale.msg('Loading…'));
  return renderMessage(locale.msg('No step lies between since and until.'));
}
