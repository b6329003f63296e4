import { formatCompact, formatDuration, formatInstant } from '../../text/format.js';
import { str, type Locale } from '../../text/locale.js';
import { StepFlag } from '../model/step-columns.js';
import { countSteps, streamTitle } from '../model/vocabulary.js';
import { stepName, stepSummary } from '../content/step-summary.js';
import type { TimelineLayout, Strand } from './layout.js';
import type { CanvasGeometry, Target } from './geometry.js';

/** What a tooltip shows and a screen reader says. */
export interface Description {
  title: string;
  /** A failure or a cache miss, or ''. */
  alert: string;
  gist: string;
  facts: string[];
}

function describeStep(layout: TimelineLayout, step: number, locale: Locale, zone?: string): Description {
  const { conversation } = layout;
  const { timeMs, endMs, stream } = conversation.steps;
  const isUntimed = conversation.is(step, StepFlag.untimed);
  const facts = [isUntimed ? locale.msg('No time was recorded.') : formatInstant(locale, timeMs[step], zone, 'full')];
  if (conversation.is(step, StepFlag.hasDuration)) {
    facts.push(locale.msg(str`${formatDuration(locale, endMs[step] - timeMs[step])} from request to result`));
  }
  if (conversation.is(step, StepFlag.synthetic))
    facts.push(locale.msg('No model was called. The client wrote the reply.'));
  const usage = conversation.usageOf(step);
  if (usage) {
    const [input, output, read, written] = [usage.in, usage.out, usage.cache_read, usage.cache_write].map((tokens) =>
      formatCompact(locale, tokens),
    );
    facts.push(locale.msg(str`Tokens: ${input} input, ${output} output, ${read} cache read, ${written} cache write`));
  }
  if (stream[step] !== layout.mainStream)
    facts.push(locale.msg(str`In ${streamTitle(locale, conversation, stream[step])}`));
  const miss = layout.misses.get(step)?.kind;
  let alert = layout.isFailure(step) ? locale.msg('Failure') : '';
  if (miss) alert = miss === 'rewrite' ? locale.msg('Cache miss') : locale.msg('Cache miss after a restart');
  return { title: stepName(locale, conversation, step), alert, gist: stepSummary(conversation, step, locale), facts };
}

function describeStrand({ layout, rows }: CanvasGeometry, strand: Strand, locale: Locale): Description {
  const { conversation } = layout;
  const { failures, stream } = strand;
  const count = locale.number(failures);
  const facts = [countSteps(locale, strand.stepCount)];
  if (conversation.hasTimes) facts[0] += ` · ${formatDuration(locale, strand.toMs - strand.fromMs)}`;
  facts.push(
    rows.isExpanded(strand)
      ? locale.msg('Click or press Enter to collapse.')
      : locale.msg('Click or press Enter to expand.'),
  );
  const isAuxiliary = conversation.streams[stream].role === 'auxiliary';
  return {
    title: isAuxiliary ? locale.msg('Model call inside a tool') : locale.msg('Subagent'),
    alert: failures
      ? locale.plural(failures, locale.msg(str`${count} failure`), locale.msg(str`${count} failures`))
      : '',
    gist: streamTitle(locale, conversation, stream),
    facts,
  };
}

export function describe(geometry: CanvasGeometry, target: Target, locale: Locale, zone?: string): Description {
  const { step, strand, others, idleMs = 0 } = target;
  if (strand) return describeStrand(geometry, strand, locale);
  if (step === undefined) {
    return { title: locale.msg(str`No steps for ${formatDuration(locale, idleMs)}`), alert: '', gist: '', facts: [] };
  }
  const description = describeStep(geometry.layout, step, locale, zone);
  if (others)
    description.facts.push(locale.msg(str`One of ${locale.number(others + 1)} steps here. Zoom in to see more.`));
  return description;
}
