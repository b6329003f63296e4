// Marks for figures that leave out some model calls, because those reported no usage or were lost.
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { isLowerBound, mayLackCalls, tokenTotals } from '../../src/conversation/insights/tokens.js';
import { type Locale, str } from '../../src/text/locale.js';

export const totalIsLowerBound = (conversation: Conversation): boolean =>
  isLowerBound(conversation, tokenTotals(conversation).total);

export const markLowerBound = (figure: string, isBound: boolean): string => (isBound ? `≥\u00a0${figure}` : figure);

/** The missing tokens could move a share either way, so it is marked as an estimate, not a lower bound. */
export const markShare = (conversation: Conversation, percent: string): string =>
  totalIsLowerBound(conversation) ? `≈\u00a0${percent}` : percent;

/** Why figures are marked, and what the marks mean. */
export function boundsNote(locale: Locale, conversation: Conversation): string {
  const { reportedCalls, unreportedCalls } = tokenTotals(conversation).total;
  const [unreported, calls] = [unreportedCalls, reportedCalls + unreportedCalls].map((count) => locale.number(count));
  return [
    unreportedCalls > 0 && locale.msg(str`${unreported} of ${calls} model calls reported no usage.`),
    mayLackCalls(conversation) && locale.msg('Some of this conversation is missing or damaged.'),
    locale.msg('≥ means at least. Shares (≈) and cache misses rest on the reported calls only.'),
  ]
    .filter(Boolean)
    .join(' ');
}
