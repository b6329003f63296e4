import { oneLine } from '../../src/conversation/content/plain-line.js';
import { stepName, stepSummary, talkLabel } from '../../src/conversation/content/step-summary.js';
import type { Conversation } from '../../src/conversation/model/conversation.js';
import { derivedFor } from '../../src/conversation/insights/scope.js';
import type { Measure } from '../../src/conversation/insights/rankings.js';
import { streamTitle } from '../../src/conversation/model/vocabulary.js';
import { type Locale, str } from '../../src/text/locale.js';

export function measureName({ msg }: Locale, measure: Measure): string {
  return {
    cost: msg('Cost'),
    fresh: msg('Without cache reads'),
    in: msg('Uncached input'),
    cache_write: msg('Cache write'),
    out: msg('Output'),
    cache_read: msg('Cache read'),
    all: msg('All tokens'),
  }[measure];
}

/** Filled as rows are shown, since each label means parsing its talk. */
const talkLabels = derivedFor<Locale, string[]>(() => []);

/** A talk's input, or for a subagent's talk, which has none, that subagent. */
export function talkTitle(locale: Locale, conversation: Conversation, talk: number): string {
  if (talk < 0) return locale.msg('Outside any talk');
  const label = (talkLabels(conversation, locale)[talk] ??= talkLabel(locale, conversation, talk));
  const { stream } = conversation.talks[talk];
  const isMain = conversation.streams[stream].role === 'main';
  return (
    label || (isMain ? locale.msg(str`Talk ${locale.number(talk + 1)}`) : streamTitle(locale, conversation, stream))
  );
}

/** A tool's name or a step's kind, and how its input or text starts. */
export function stepTitle(locale: Locale, conversation: Conversation, step: number): string {
  return oneLine(
    [stepName(locale, conversation, step), stepSummary(conversation, step, locale)].filter(Boolean).join(' · '),
  );
}
