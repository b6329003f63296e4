// Whether a step holds a search, in its name, its id, or its text or result as they are shown.
import { mayMatchMask } from '../../text/masking/mask.js';
import { shownTexts } from '../content/shown-text.js';
import { stepTool } from '../content/step-summary.js';
import { contentOf, formatOf, type Side } from '../content/text-format.js';
import { hidesInput } from '../content/tools.js';
import type { Conversation } from '../model/conversation.js';
import { formsOf, idMatcher, patternOf, textMatcher } from './search-terms.js';
import { sieveFor } from './sieve.js';

/** The kinds whose words are put together from several parts of a wrapper. */
const WORDED_KINDS = new Set(['message.external', 'error.api', 'control.command']);

export function stepMatcher(conversation: Conversation, search: string): (step: number) => boolean {
  const [pattern, isId, holds] = [patternOf(search), idMatcher(search), textMatcher(search, shownTexts)];
  const forms = formsOf(search);
  // A mask is the only text that the bytes do not have.
  const mayHold = conversation.prefilter(forms.some(mayMatchMask) ? () => true : sieveFor(forms));
  const { steps } = conversation;
  const isIn = (step: number, side: Side) => {
    const [start, end] = side === 'text' ? [steps.textStart, steps.textEnd] : [steps.resultStart, steps.resultEnd];
    if (end[step] <= start[step]) return false;
    const [kind, name] = [conversation.kindOf(step), conversation.nameOf(step)];
    // The prefilter would miss a phrase that Markdown signs or tags split, as in `**un**done`.
    const maySplit =
      formatOf(kind, side, name) === 'markdown' || (side === 'text' && (WORDED_KINDS.has(kind) || hidesInput(name)));
    if (!maySplit && !mayHold(step, side)) return false;
    const stored = side === 'text' ? conversation.textOf(step) : conversation.resultOf(step);
    const { text, format } = contentOf(kind, side, stored, name);
    return holds(text, format, name);
  };
  const isNamed = (step: number) => {
    const name = conversation.nameOf(step);
    return name !== '' && (pattern.test(name) || pattern.test(stepTool(conversation, step)));
  };
  return (step) =>
    isNamed(step) ||
    isIn(step, 'result') ||
    isIn(step, 'text') ||
    (mayHold(step, 'id') && isId(conversation.idOf(step)));
}
