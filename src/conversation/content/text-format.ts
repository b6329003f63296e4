// What a stored text says once its wrapper is off, and how that is drawn. Views and search both start here.
import { isToolCall } from '../model/vocabulary.js';
import { startsLikeJson } from './json-tokens.js';
import { toolRow } from './tools.js';
import { unwrapResult, unwrapText, type Unwrapped } from './wrappers.js';

/** How a step's text or result is drawn. `output` is indented if it is JSON, and otherwise shown as on a terminal. */
export type TextFormat = 'markdown' | 'prose' | 'input' | 'output';

export type Side = 'text' | 'result';

export interface Content extends Unwrapped {
  format: TextFormat;
}

export function formatOf(kind: string, side: Side, toolName?: string): TextFormat {
  if (side === 'result') return toolRow(toolName).result === 'markdown' ? 'markdown' : 'output';
  if (kind === 'message.assistant' || kind === 'agent.output') return 'markdown';
  if (isToolCall(kind)) return 'input';
  return kind.startsWith('message.') || kind === 'thinking' || kind === 'epoch.summary' ? 'prose' : 'output';
}

export function contentOf(kind: string, side: Side, stored: string, toolName?: string): Content {
  const unwrapped = side === 'result' ? unwrapResult(stored) : unwrapText(kind, stored);
  if (kind === 'error.api' && unwrapped.text !== stored) return { ...unwrapped, format: 'prose' };
  const isData = side === 'result' && startsLikeJson(unwrapped.text);
  return { ...unwrapped, format: isData ? 'output' : formatOf(kind, side, toolName) };
}
