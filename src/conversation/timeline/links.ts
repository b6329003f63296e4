import { relationsOf } from '../model/relations.js';
import type { TimelineLayout, Strand } from './layout.js';

/** A line from the selected step to a step, or to the start or the end of a subagent. */
export interface Link {
  step?: number;
  strand?: Strand;
  atMs: number;
  /** Matched by an identifier with one candidate. The rest are inferred, or one of several candidates. */
  isExact: boolean;
  /** It points away from the selected step. */
  isOutgoing: boolean;
}

/** A step's relations, and the model call that it came from or the steps that came from it. */
export function linksOf(layout: TimelineLayout, step: number): Link[] {
  const { conversation } = layout;
  const { timeMs, parent } = conversation.steps;
  const links: Link[] = [];
  const addStep = (other: number, isExact: boolean, isOutgoing: boolean) => {
    if (layout.has(other)) links.push({ step: other, atMs: timeMs[other], isExact, isOutgoing });
  };
  for (const { type, dir, quality, stream, step: other } of relationsOf(conversation, step)) {
    const [isExact, isOutgoing] = [quality === 'exact_unique', dir === 'out'];
    const strand = layout.strands[stream];
    if (strand) links.push({ strand, atMs: type === 'starts' ? strand.fromMs : strand.toMs, isExact, isOutgoing });
    else addStep(other, isExact, isOutgoing);
  }
  addStep(parent[step], true, false);
  // The steps inside a call are numbered just before it.
  for (let inner = step - 1; parent[inner] === step; inner--) addStep(inner, true, true);
  return links;
}
