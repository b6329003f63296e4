import { str, type Locale } from '../../text/locale.js';
import type { Conversation } from '../model/conversation.js';
import type { Excerpt } from './excerpt.js';

/** Says that only a part is shown: an excerpt, or a file that was saved from one. Undefined for a whole conversation. */
export function describeExcerpt(locale: Locale, conversation: Conversation, excerpt?: Excerpt): string | undefined {
  const saved = conversation.summary?.excerpt;
  if (!excerpt && !saved) return undefined;
  if (!conversation.complete) return locale.msg('Excerpt');
  const shown = locale.number((excerpt ?? conversation).stepCount);
  const total = locale.number(saved?.of_steps || conversation.stepCount);
  return locale.msg(str`Excerpt: ${shown} of ${total} steps`);
}
