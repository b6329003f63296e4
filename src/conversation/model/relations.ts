import type { Conversation } from './conversation.js';
import type { Edge, RecordPosition } from './document-types.js';

/** An edge of a step. Its other end is a step, a stream or neither: a segment, an epoch, or a step not read yet. */
export interface StepRelation extends Edge {
  /** The step at the other end, or -1. */
  step: number;
  /** The stream at the other end, or -1. */
  stream: number;
  /** Matched by an identifier rather than inferred. With `exact_ambiguous` it is still one of several candidates. */
  exact: boolean;
  /** The records that the link rests on. They arrive at the end of the document. */
  evidence: RecordPosition[];
}

/** The relations that touch a step, in the order they happened. */
export function relationsOf(conversation: Conversation, step: number): StepRelation[] {
  const { id, edges = [] } = conversation.node(step);
  const keyOf = ({ type, dir, other }: Edge) => JSON.stringify([type, dir, other]);
  const found = new Map<string, Edge & { evidence?: RecordPosition[] }>(edges.map((edge) => [keyOf(edge), edge]));
  for (const { type, from, to, quality, via, evidence } of conversation.relations.of(step)) {
    const edge = { type, quality, via, ...(from === id ? { dir: 'out', other: to } : { dir: 'in', other: from }) };
    found.set(keyOf(edge), { ...edge, ...found.get(keyOf(edge)), evidence });
  }
  return [...found.values()].map((edge) => ({
    ...edge,
    step: conversation.indexOf(edge.other),
    stream: conversation.streamWithId(edge.other),
    exact: edge.quality.startsWith('exact_'),
    evidence: edge.evidence ?? [],
  }));
}
