import { html, nothing, type TemplateResult } from 'lit';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { unresolvedName, withheldLines } from '../../src/conversation/model/gaps.js';
import { verificationOf } from '../../src/conversation/model/verification.js';
import { str, type Locale } from '../../src/text/locale.js';

/** Each list shows this many entries at first, and that many more on each click. */
const PAGE_ENTRIES = 200;

/** What is wrong with a conversation, what it refers to but lacks, and what OAP holds back. */
export function renderVerification(
  locale: Locale,
  conversation: Conversation,
  pages: number,
  showMore: () => void,
): TemplateResult {
  const { summary, unresolved, complete } = conversation;
  const maxEntries = pages * PAGE_ENTRIES;
  const open = unresolved.filter(({ state }) => state !== 'resolved');
  const resolved = unresolved.length - open.length;
  const list = <T>(heading: string, entries: T[], renderEntry: (entry: T) => unknown) =>
    entries.length === 0
      ? nothing
      : html`<strong>${heading} (${locale.number(entries.length)})</strong>
          <ul>
            ${entries.slice(0, maxEntries).map((entry) => html`<li>${renderEntry(entry)}</li>`)}
          </ul>
          ${entries.length > maxEntries ? html`<p><button @click=${showMore}>${locale.msg('Show more')}</button></p>` : nothing}`;
  const note = (text: string | false) => (text ? html`<p class="muted">${text}</p>` : nothing);
  const withheld = withheldLines(locale, conversation);
  return html`<div class="verification" role="group" tabindex="0" aria-label=${locale.msg('Verification')}>
    <p>${verificationOf(locale, conversation).explanation}</p>
    ${list(locale.msg('Problems'), summary?.problems ?? [], (problem) => html`<bdi>${problem}</bdi>`)}
    ${list(
      locale.msg('Missing records'),
      open,
      ({ kind, ref, reason }) =>
        html`${unresolvedName(locale, kind)}: <bdi>${reason}</bdi> <bdi class="muted">${ref}</bdi>`,
    )}
    ${list(locale.msg('Withheld by OAP'), withheld, (line) => line)}
    ${note(!conversation.ended && locale.msg('Missing records are listed at the end of the document.'))}
    ${note(complete && open.length === 0 && locale.msg('No record is missing.'))}
    ${note(resolved > 0 && locale.msg(str`Records that arrived late: ${locale.number(resolved)}`))}
    ${note(withheld.length === 0 && locale.msg('Nothing is withheld.'))}
  </div>`;
}
