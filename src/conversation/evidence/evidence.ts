import { type Locale, str } from '../../text/locale.js';
import type { Conversation } from '../model/conversation.js';
import type { ChangeRecord, ConversationNode, ExecutionRecord, RecordPosition } from '../model/document-types.js';
import { isToolCall } from '../model/vocabulary.js';

/** One thing that a step rests on. Its role says what to show for it. */
export type EvidenceEntry =
  /** The step's `text`, with `state`, `bytes`, `flags` and `dropped`. */
  | { role: 'request'; position: RecordPosition }
  /** The call's one `result`, with `result_state`, `result_bytes` and `failed`. Never the request's text. */
  | { role: 'result'; position: RecordPosition }
  /** The step's `text`, `flags` and `dropped`. `part` counts from 1, and is 0 for a step's only position. */
  | { role: 'record'; position: RecordPosition; part: number }
  /** The record as JSON, in place of the step's text. Only a damaged record has no position. */
  | { role: 'change'; position?: RecordPosition; record: ChangeRecord }
  | { role: 'execution'; position?: RecordPosition; record: ExecutionRecord };

/** `seq:row`, or `seq:row:block`. Equal positions give equal text. */
export const positionText = ({ seq, row, block }: RecordPosition): string =>
  block === undefined ? `${seq}:${row}` : `${seq}:${row}:${block}`;

/**
 * A step's own positions, then its change and execution records, of which more can follow until the conversation is
 * `complete`. The first is the default. With none, the step is derived and cites no record.
 *
 * @param node Saves parsing the step again, where the caller has it.
 */
export function evidenceOf(
  conversation: Conversation,
  step: number,
  node: ConversationNode = conversation.node(step),
): EvidenceEntry[] {
  const cited = [...(node.ref ? [node.ref] : []), ...(node.refs ?? [])];
  const positions = [...new Map(cited.map((position) => [positionText(position), position])).values()];
  return [
    ...positions.map((position, index): EvidenceEntry => {
      if (isToolCall(node.kind)) return { role: index === 0 ? 'request' : 'result', position };
      return { role: 'record', position, part: positions.length > 1 ? index + 1 : 0 };
    }),
    ...conversation.changes.of(step).map((record) => ({ role: 'change' as const, position: record.ref, record })),
    ...conversation.executions.of(step).map((record) => ({ role: 'execution' as const, position: record.ref, record })),
  ];
}

export function evidenceLabel(locale: Locale, entry: EvidenceEntry): string {
  switch (entry.role) {
    case 'request':
      return locale.msg('Request');
    case 'result':
      return locale.msg('Result');
    case 'record':
      return entry.part > 0 ? locale.msg(str`Part ${locale.number(entry.part)}`) : locale.msg('Record');
    case 'change':
      return locale.msg('Change record');
    case 'execution':
      return locale.msg('Execution record');
  }
}
