import { isToolCall } from '../model/vocabulary.js';

/** How a step's text or result is drawn. `output` is indented if it is JSON. */
export type TextFormat = 'markdown' | 'prose' | 'input' | 'output';

export function formatOf(kind: string, side: 'text' | 'result'): TextFormat {
  if (kind === 'message.assistant' || kind === 'agent.output') return 'markdown';
  if (side === 'text' && isToolCall(kind)) return 'input';
  return kind.startsWith('message.') || kind === 'thinking' || kind === 'epoch.summary' ? 'prose' : 'output';
}
